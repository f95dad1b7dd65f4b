(* How far cos, sin and atan are from their tangents at 0, and how to bring the argument of atan near 0. *)
From Halfspaces Require Import Numbers.

(* Near 0, a function whose slope is almost s is almost linear. *)
Lemma almost_linear f f' s x error : (forall c, derivable_pt_lim f c (f' c)) ->
  (forall c, Rabs c <= Rabs x -> Rabs (f' c - s) <= error) -> Rabs (f x - (f 0 + s * x)) <= error * Rabs x.
Proof.
  intros slope close.
  destruct (MVT_abs (f - mult_real_fct s id)%F (fun c => f' c - s * 1) 0 x) as [c [mean inside]].
  - intros. apply derivable_pt_lim_minus, derivable_pt_lim_scal, derivable_pt_lim_id. apply slope.
  - unfold minus_fct, mult_real_fct, id in mean. rewrite Rminus_0_r, Rmult_1_r in mean.
    replace (f x - _) with (f x - s * x - (f 0 - s * 0)) by ring. rewrite mean.
    apply Rmult_le_compat_r, close; [apply Rabs_pos |].
    unfold Rmin, Rmax in inside. destruct Rle_dec; split_Rabs; lra.
Qed.

Lemma cos_near_0 x : Rabs (cos x - 1) <= x * x.
Proof.
  replace (cos x - 1) with (cos x - (cos 0 + 0 * x)) by (rewrite cos_0; ring).
  replace (x * x) with (Rabs x * Rabs x) by (split_Rabs; ring).
  apply (almost_linear cos _ _ _ _ derivable_pt_lim_cos). intros c small.
  enough (Rabs (sin c - (sin 0 + 0 * c)) <= 1 * Rabs c) by (rewrite sin_0 in *; split_Rabs; lra).
  apply (almost_linear sin _ _ _ _ derivable_pt_lim_sin). intros d _.
  destruct (COS_bound d). split_Rabs; lra.
Qed.

Lemma near_identity f f' x : (forall c, derivable_pt_lim f c (f' c)) -> f 0 = 0 ->
  (forall c, Rabs (f' c - 1) <= c * c) -> Rabs (f x - x) <= x * x * Rabs x.
Proof.
  intros slope zero close. replace (f x - x) with (f x - (f 0 + 1 * x)) by lra.
  apply (almost_linear f f'); trivial. intros c small%Rsqr_le_abs_1. exact (Rle_trans _ _ _ (close c) small).
Qed.

Lemma sin_near_0 x : Rabs (sin x - x) <= x * x * Rabs x.
Proof. exact (near_identity sin cos x derivable_pt_lim_sin sin_0 cos_near_0). Qed.

Lemma atan_near_0 x : Rabs (atan x - x) <= x * x * Rabs x.
Proof.
  apply (near_identity atan _ x derivable_pt_lim_atan atan_0). intro c.
  assert ((1 + c ^ 2) * / (1 + c ^ 2) = 1) by (field; nra).
  assert (0 < / (1 + c ^ 2) <= 1) by nra. split_Rabs; nra.
Qed.

Lemma atan_halved x : atan x = 2 * atan (x * / (1 + sqrt (1 + x * x))).
Proof.
  pose proof (atan_bound x). pose (t := atan x / 2). assert (double : atan x = 2 * t) by (unfold t; lra).
  assert (0 < cos t) by (apply cos_gt_0; lra). assert (0 < sqrt (1 + x * x)) by (apply sqrt_lt_R0; nra).
  replace (x * / _) with (tan t); [rewrite atan_tan; lra |].
  transitivity (sin (atan x) / (1 + cos (atan x))).
  - rewrite double, sin_2a, cos_2a_cos. unfold tan. field. nra.
  - rewrite sin_atan, cos_atan. unfold Rsqr. field. lra.
Qed.
