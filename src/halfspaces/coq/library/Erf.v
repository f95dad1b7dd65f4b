(* The error function increases, and stays between -1 and 1. *)
From Halfspaces Require Export Numbers.
From Halfspaces Require Import Wallis.

Lemma the_integral_is {f a b} (proof : Riemann_integrable f a b) : the_integral f a b = RiemannInt proof.
Proof.
  apply (proj2_sig (describe _)). split; [now exists proof |].
  intros area [other <-]. apply RiemannInt_P5.
Qed.

Lemma continuous_is_integrable {f} : continuity f -> forall a b, Riemann_integrable f a b.
Proof.
  intros smooth a b. destruct (Rle_dec a b); [| apply RiemannInt_P1];
    apply continuity_implies_RiemannInt; auto; lra.
Qed.

Lemma the_integral_slope f a x : continuity f -> derivable_pt_lim (the_integral f a) x (f x).
Proof.
  intros smooth. pose proof (continuous_is_integrable smooth) as integrable.
  assert (around : x - 1 <= x + 1) by lra.
  set (F := primitive around (FTC_P1 around (fun y _ => smooth y))).
  apply (derivable_pt_lim_locally_ext (fun y => the_integral f a (x - 1) + F y) _ x (x - 1) (x + 1)).
  - lra.
  - intros y Hy. unfold F, primitive. do 2 (destruct Rle_dec; [| lra]).
    rewrite !(the_integral_is (integrable _ _)). apply RiemannInt_P26.
  - assert (derivable_pt_lim F x (f x)) by (apply RiemannInt_P28; lra). differentiate. ring.
Qed.

Definition bell_area : R -> R := the_integral (fun t => exp (- t ^ 2)) 0.

Lemma bell_area_slope x : derivable_pt_lim bell_area x (exp (- x ^ 2)).
Proof. apply (the_integral_slope (fun t => exp (- t ^ 2))). reg. Qed.

Lemma bell_area_0 : bell_area 0 = 0.
Proof. unfold bell_area. rewrite (the_integral_is (RiemannInt_P7 _ 0)). apply RiemannInt_P9. Qed.

Lemma bell_area_increases a b : a < b -> bell_area a < bell_area b.
Proof.
  intros less. destruct (MVT_cor2 _ _ a b less (fun x _ => bell_area_slope x)) as [c [mean _]].
  pose proof (exp_pos (- c ^ 2)). nra.
Qed.

Lemma bell_area_odd a : 0 <= a -> bell_area (- a) = - bell_area a.
Proof.
  intros [Ha | <-]; [| rewrite Ropp_0, bell_area_0; ring].
  destruct (MVT_cor2 (fun x => bell_area (- x) + bell_area x) (fun _ => 0) 0 a Ha) as [c [mean _]].
  - intros x _. pose proof bell_area_slope. differentiate. replace ((- x) ^ 2) with (x ^ 2); ring.
  - rewrite Ropp_0, bell_area_0 in mean. lra.
Qed.

Lemma bell_below_power n x : exp (- (INR n * x ^ 2)) <= (/ (1 + x ^ 2)) ^ n.
Proof.
  replace (exp (- (INR n * x ^ 2))) with ((/ exp (x ^ 2)) ^ n).
  - apply pow_incr. split; [left; apply Rinv_0_lt_compat, exp_pos |].
    apply Rinv_le_contravar; [nra | apply exp_ineq1_le].
  - rewrite pow_inv, exp_Ropp, <- Rpower_pow by apply exp_pos. unfold Rpower. now rewrite ln_exp.
Qed.

(* Substitute t = s tan(angle), where s^2 = n + 1, and bound the bell by a power of the cosine. *)
Lemma bell_area_below_wallis n a : 0 < a -> bell_area a <= sqrt (INR (S n)) * wallis (2 * n).
Proof.
  intros Ha. set (s := sqrt (INR (S n))).
  assert (Hs : 0 < s) by apply sqrt_lt_R0, lt_0_INR, Nat.lt_0_succ.
  assert (0 < a / s) as positive by now apply Rdiv_lt_0_compat.
  assert (bell_area (s * (a / s)) - bell_area (s * 0) <=
          s * cosine_area (2 * n) (atan (a / s)) - s * cosine_area (2 * n) (atan 0)) as compared.
  { apply (compare_slopes (fun x => bell_area (s * x)) (fun x => s * cosine_area (2 * n) (atan x))
      (fun x => s * exp (- (s * x) ^ 2)) (fun x => s * (/ (1 + x ^ 2)) ^ S n)); [lra | intros x ..].
    - pose proof bell_area_slope. differentiate. ring.
    - pose proof (cosine_area_slope (2 * n)). differentiate.
      rewrite pow_mult, cos_atan, Rsqr_pow2. unfold Rdiv.
      rewrite Rmult_1_l, pow_inv, pow2_sqrt by nra. simpl. ring.
    - intros _. apply Rmult_le_compat_l; [lra |].
      unfold s. rewrite Rpow_mult_distr, pow2_sqrt by apply pos_INR. apply bell_below_power. }
  replace (s * (a / s)) with a in compared by (field; lra).
  rewrite Rmult_0_r, atan_0, bell_area_0, cosine_area_0 in compared.
  enough (cosine_area (2 * n) (atan (a / s)) <= wallis (2 * n)) by nra.
  apply cosine_area_below_wallis. apply atan_increasing in positive. rewrite atan_0 in positive.
  pose proof (atan_bound (a / s)). lra.
Qed.

Lemma bell_area_bound a : 0 < a -> bell_area a <= sqrt PI / 2.
Proof.
  intros Ha. pose proof (bell_area_increases 0 a Ha) as positive. rewrite bell_area_0 in positive.
  enough (bell_area a ^ 2 <= PI / 4).
  { pose proof (sqrt_pos PI). pose proof (sqrt_sqrt PI (Rlt_le _ _ PI_RGT_0)). nra. }
  apply below_in_the_limit. intros n. pose proof (pos_INR n).
  assert (bell_area a ^ 2 <= (INR n + 1) * wallis (2 * n) ^ 2).
  { rewrite <- S_INR, <- (pow2_sqrt (INR (S n))), <- Rpow_mult_distr by apply pos_INR.
    apply pow_incr. split; [lra | now apply bell_area_below_wallis]. }
  destruct (wallis_bounds (2 * n)) as [upper _]. rewrite mult_INR in upper. simpl (INR 2) in upper. nra.
Qed.

Theorem erf_increases a b : a < b -> erf a < erf b.
Proof.
  intros less. rewrite !erf_is. apply Rmult_lt_compat_l; [| now apply bell_area_increases].
  apply Rdiv_lt_0_compat; [lra | apply sqrt_lt_R0, PI_RGT_0].
Qed.

Theorem erf_bound a : Rabs (erf a) < 1.
Proof.
  set (b := Rabs a + 1). assert (0 < b /\ - b < a < b) as (Hb & low & high) by (unfold b; split_Rabs; lra).
  apply bell_area_increases in low, high. rewrite bell_area_odd in low by lra.
  pose proof (bell_area_bound b Hb). pose proof (sqrt_lt_R0 PI PI_RGT_0).
  assert (erf a * sqrt PI = 2 * bell_area a) by (rewrite erf_is; unfold bell_area; field; lra).
  apply Rabs_def1; nra.
Qed.
