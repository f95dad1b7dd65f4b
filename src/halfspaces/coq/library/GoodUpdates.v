(* The constant c = 1/140 in the second part of Lemma 6.

   At a point of depth u (MistakeArcs.v), an update is good as soon as d r^2 >= q, where q = c / sin u.
   The chance of that is at least (1 - a q)^n, with one choice of a and n for all d >= 20 and another for
   the smaller d. Neither theta nor d is left in these bounds, so one staircase (Staircase.v) for each
   settles every case. *)
From Coq Require Import QArith Qreals.
From Halfspaces Require Import NamedLaws MistakeArcs Staircase.
Open Scope R_scope.

(* The chance that d r^2 >= q. *)

Lemma bernoulli y w : y < 1 -> 1 <= w -> 1 - w * y <= exp (w * ln (1 - y)).
Proof.
  intros Hy Hw. assert (exp_is : exp (ln (1 - y)) = 1 - y) by (apply exp_ln; lra).
  set (l := ln (1 - y)) in *. assert (- y <= (1 - y) * l).
  { assert (exp l * exp (- l) = 1) by (rewrite <- exp_plus, Rplus_opp_r; apply exp_0).
    pose proof (exp_ineq1_le (- l)). nra. }
  replace (w * l) with (l + (w - 1) * l) by ring. rewrite exp_plus, exp_is.
  pose proof (exp_ineq1_le ((w - 1) * l)). nra.
Qed.

Lemma power_above_polynomial y w n m : 0 <= y -> 1 <= w -> w * y < 1 -> m <= INR n * w ->
  (1 - w * y) ^ n <= (1 - y) ** m.
Proof.
  intros Hy Hw small Hm. assert (y < 1) by nra. rewrite Gamma.power_positive by lra.
  apply Rle_trans with (exp (w * ln (1 - y)) ^ n).
  - apply pow_incr. split; [lra | now apply bernoulli].
  - rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. rewrite ln_exp.
    assert (ln (1 - y) <= 0) by (generalize (exp_ineq1_le (ln (1 - y))); rewrite exp_ln; lra).
    apply Rnot_lt_le. intros ?%exp_lt_inv. nra.
Qed.

Definition tail_bound (d a : R) (n : nat) (limit : R) : Prop :=
  forall q, 0 < q <= limit -> (1 - a * q) ^ n <= P (radius d) (fun r => r ** 2 >= q / d).

Lemma polynomial_tail d a n limit : whole d -> d >= 2 ->
  1 <= a * d -> a * limit < 1 -> (d - 2) / 2 <= INR n * (a * d) -> tail_bound d a n limit.
Proof.
  intros Hd two Ha small Hn q Hq. assert (0 < a) by nra. assert (a * q < 1) by nra.
  assert (0 < q / d) by (apply Rdiv_lt_0_compat; lra).
  assert (same : a * q = a * d * (q / d)) by (field; lra).
  rewrite shadow, same by (assumption || nra). apply power_above_polynomial; lra.
Qed.

Lemma tail_bounds d : whole d -> d >= 2 -> tail_bound d (1 / 20) 10 10 \/ tail_bound d (9 / 20) 1 2.
Proof.
  intros Hd two. destruct (Rle_lt_dec 20 d); [left | right; destruct (whole_split 2 Hd)].
  - apply polynomial_tail; simpl; (assumption || lra).
  - intros q Hq. rewrite shadow by (assumption || replace d with 2; lra).
    replace ((d - 2) / 2) with 0 by lra. rewrite (power_pow _ 0). simpl. lra.
  - apply polynomial_tail; simpl; (assumption || lra).
Qed.

(* The chance of a good update at a deep point. *)

Definition good (d theta phi r : R) : Prop :=
  2 * Rabs (r * cos phi) * Rabs (r * cos (phi - theta)) >= 1 / 140 / d * (1 - cos theta)
  /\ r * cos phi * (r * cos (phi - theta)) < 0.

Lemma good_when_deep d theta u phi s r : d >= 2 -> 0 < theta <= PI / 2 ->
  deep theta u phi -> 0 < s <= sin u -> r ** 2 >= 1 / 140 / s / d -> good d theta phi r.
Proof.
  unfold deep, good. rewrite (power_pow _ 2). intros two Htheta is_deep Hs long.
  assert (cos theta < 1) by (rewrite <- cos_0; apply cos_decreasing_1; lra).
  assert (0 < 1 / 140 / s / d) by (repeat apply Rdiv_lt_0_compat; lra).
  assert (0 < 1 / 140 / d * (1 - cos theta)) by (apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat |]; lra).
  assert (gain : 1 / 140 / d * (1 - cos theta) <= r ^ 2 * (-2 * cos phi * cos (phi - theta))).
  { replace (1 / 140 / d * (1 - cos theta)) with (1 / 140 / s / d * (s * (1 - cos theta))) by (field; lra).
    apply Rmult_le_compat; nra. }
  rewrite (Rmult_assoc 2), <- Rabs_mult, Rabs_left; lra.
Qed.

(* The steps, in fractions. Depths crowd towards 0, where the chance changes fastest. *)

Definition steps : nat := 640.
Definition depth (k : nat) : Q := Z.of_nat k * Z.of_nat k # 512 * 512.
Definition width (k : nat) : Q := 1 - depth k / (157 # 100).

Definition sine_below (u : Q) : Q :=
  round_down (u * (1 - u * u * ((1 # 6) - u * u * ((1 # 120) - u * u * (1 # 5040))))).

(* A depth whose q is beyond the limit of the tail bound gets no step. *)
Definition height (a : Q) (n : nat) (limit : Q) (k : nat) : Q :=
  let s := sine_below (depth k) in
  if Qlt_le_dec (limit * s) (1 # 140) then 0 else round_down ((1 - a * ((1 # 140) / s)) ^ Z.of_nat n).

Lemma half_pi_above : 157 / 100 < PI / 2.
Proof.
  apply PI2_lower_bound; [lra |].
  eapply Rlt_le_trans; [| apply (pre_cos_bound _ 2); lra].
  unfold cos_approx, cos_term. cbn [sum_f_R0 Nat.mul Nat.add]. rewrite !fact_simpl, !mult_INR. simpl. lra.
Qed.

Lemma depth_between k : (k < steps)%nat -> 0 <= Q2R (depth k) <= 157 / 100.
Proof.
  unfold steps. intros Hk. change (157 / 100) with (Q2R (157 # 100)). rewrite <- RMicromega.Q2R_0.
  split; apply Qle_Rle; unfold Qle, depth; cbn [Qnum Qden]; nia.
Qed.

Lemma sine_below_le u : 0 <= Q2R u <= PI -> Q2R (sine_below u) <= sin (Q2R u).
Proof.
  intros Hu. eapply Rle_trans; [apply round_down_le |]. eapply Rle_trans; [| now apply SIN].
  repeat rewrite ?Q2R_mult, ?Q2R_minus. generalize (Q2R u). intros x.
  unfold sin_lb, sin_approx, sin_term, Q2R. cbn [sum_f_R0 Nat.mul Nat.add].
  rewrite !fact_simpl, !mult_INR. simpl. right. field.
Qed.

Lemma width_le k : (k < steps)%nat -> Q2R (width k) <= 1 - Q2R (depth k) / (PI / 2).
Proof.
  intros Hk%depth_between. unfold width. rewrite Q2R_minus, Q2R_div, RMicromega.Q2R_1 by easy.
  change (Q2R (157 # 100)) with (157 / 100). pose proof half_pi_above.
  apply Rplus_le_compat_l, Ropp_le_contravar, Rmult_le_compat_l, Rinv_le_contravar; lra.
Qed.

Section OneTailBound.
  Variables (d theta : R) (a : Q) (n : nat) (limit : Q).
  Hypotheses (two : d >= 2) (acute : 0 < theta <= PI / 2).
  Hypotheses (limit_positive : 0 < Q2R limit) (tail : tail_bound d (Q2R a) n (Q2R limit)).

  Lemma height_le k phi : (k < steps)%nat -> deep theta (Q2R (depth k)) phi ->
    Q2R (height a n limit k) <= P (radius d) (good d theta phi).
  Proof.
    intros Hk%depth_between is_deep. pose proof half_pi_above.
    pose proof (sine_below_le (depth k) ltac:(lra)) as below. unfold height.
    set (s := sine_below (depth k)) in *. destruct Qlt_le_dec as [_ | within%Qle_Rle].
    - rewrite RMicromega.Q2R_0. apply chance_between.
    - rewrite Q2R_mult in within. change (Q2R (1 # 140)) with (1 / 140) in within.
      assert (Hs : 0 < Q2R s) by nra. assert (~ (s == 0)%Q) by (intros ?%Qeq_eqR; lra).
      eapply Rle_trans; [apply round_down_le |].
      rewrite RMicromega.Q2RpowerRZ, <- pow_powerRZ by (right; lia).
      rewrite Q2R_minus, Q2R_mult, Q2R_div, RMicromega.Q2R_1 by assumption.
      change (Q2R (1 # 140)) with (1 / 140). eapply Rle_trans; [apply tail | apply chance_le].
      + assert (1 / 140 / Q2R s * Q2R s = 1 / 140) by (field; lra). nra.
      + intros r _. apply (good_when_deep d theta (Q2R (depth k))); auto.
  Qed.

  Lemma mean_above_staircase : (63 # 64 <= snd (staircase (height a n limit) width steps))%Q ->
    E (uniform 0 (2 * PI)) (fun phi => P (radius d) (good d theta phi)) >= 63 / 64 * theta / PI.
  Proof.
    intros area%Qle_Rle. change (Q2R (63 # 64)) with (63 / 64) in area.
    assert (0 < theta / PI) by (apply Rdiv_lt_0_compat; lra).
    apply Rle_ge, Rle_trans with (theta / PI * Q2R (snd (staircase (height a n limit) width steps))); [nra |].
    apply staircase_le_mean; [intros phi; apply chance_between | lra |]. intros k Hk.
    pose proof (depth_between k Hk). pose proof (width_le k Hk). pose proof half_pi_above.
    apply Rle_trans with (P (uniform 0 (2 * PI)) (deep theta (Q2R (depth k)))).
    - eapply Rle_trans; [| apply chance_of_deep; lra]. nra.
    - apply chance_le. intros phi _. now apply height_le.
  Qed.
End OneTailBound.

(* The two areas are computed once each, when Qed checks the casts. *)
Theorem good_updates d theta : whole d -> d >= 2 -> 0 < theta <= PI / 2 ->
  E (uniform 0 (2 * PI)) (fun phi => P (radius d) (fun r =>
    2 * Rabs (r * cos phi) * Rabs (r * cos (phi - theta)) >= 1 / 140 / d * (1 - cos theta)
    /\ r * cos phi * (r * cos (phi - theta)) < 0))
  >= 63 / 64 * theta / PI.
Proof.
  intros Hd two acute. destruct (tail_bounds d Hd two) as [large | small].
  - apply (mean_above_staircase d theta (1 # 20) 10 10 two acute); [lra | |].
    + now replace (Q2R 10) with 10 by lra.
    + apply Qle_bool_iff. vm_cast_no_check (eq_refl true).
  - apply (mean_above_staircase d theta (9 # 20) 1 2 two acute); [lra | |].
    + now replace (Q2R 2) with 2 by lra.
    + apply Qle_bool_iff. vm_cast_no_check (eq_refl true).
Qed.
