(* The calculus behind Hoeffding's lemma: exp (t y) lies under its chord on [-1, 1], and the chord at mu lies
   under exp (t mu + t^2 / 2). *)
From Coq Require Import Reals Lra.
From Coquelicot Require Import Hierarchy Derive AutoDerive.
Open Scope R_scope.

Lemma exp_monotone a b : a <= b -> exp a <= exp b.
Proof. intros [less | ->]; [left; now apply exp_increasing | lra]. Qed.

Definition chord (t y : R) : R := (1 + y) / 2 * exp t + (1 - y) / 2 * exp (- t).

(* Both ends of the chord are above the tangent at t y. *)
Lemma under_chord t y : -1 <= y <= 1 -> exp (t * y) <= chord t y.
Proof.
  assert (tangent : forall a, exp (t * y) * (1 + (a - t * y)) <= exp a).
  { intro a. replace (exp a) with (exp (t * y) * exp (a - t * y)) by (rewrite <- exp_plus; f_equal; ring).
    apply Rmult_le_compat_l; [left; apply exp_pos | apply exp_ineq1_le]. }
  unfold chord. generalize (tangent t) (tangent (- t)). nra.
Qed.

Lemma mean_value f f' t :
  (forall x, is_derive f x (f' x)) -> exists c, f t = f 0 + f' c * t /\ (0 <= c <= t \/ t <= c <= 0).
Proof.
  intro derivative.
  destruct (Rtotal_order t 0) as [negative | [-> | positive]].
  - destruct (MVT_cor2 f f' t 0 negative) as (c & ? & ?); [intros; now apply is_derive_Reals | exists c; lra].
  - exists 0. lra.
  - destruct (MVT_cor2 f f' 0 t positive) as (c & ? & ?); [intros; now apply is_derive_Reals | exists c; lra].
Qed.

(* The gap between the logarithms of the two sides is 0 and flat at t = 0, and it is convex. *)
Lemma chord_le t mu : -1 <= mu <= 1 -> chord t mu <= exp (t * mu + t * t / 2).
Proof.
  intro within.
  assert (positive : forall x, 0 < chord x mu).
  { intro x. eapply Rlt_le_trans; [apply exp_pos | now apply under_chord]. }
  pose (tilt x := ((1 + mu) / 2 * exp x - (1 - mu) / 2 * exp (- x)) / chord x mu).
  pose (gap x := x * mu + x * x / 2 - ln (chord x mu)). pose (slope x := mu + x - tilt x).
  assert (derivatives : forall x, is_derive gap x (slope x) /\ is_derive slope x (tilt x * tilt x)).
  { intro x. specialize (positive x). unfold gap, slope, tilt, chord in *.
    split; (auto_derive; [lra | field; lra]). }
  assert (chord_0 : chord 0 mu = 1) by (unfold chord; rewrite Ropp_0, exp_0; lra).
  assert (gap_0 : gap 0 = 0) by (unfold gap; rewrite chord_0, ln_1; lra).
  assert (slope_0 : slope 0 = 0) by (unfold slope, tilt; rewrite chord_0, Ropp_0, exp_0; lra).
  destruct (mean_value gap slope t) as (c & gap_t & same_side); [apply derivatives|].
  destruct (mean_value slope (fun x => tilt x * tilt x) c) as (c' & slope_c & _); [apply derivatives|].
  assert (above : 0 <= gap t).
  { replace (gap t) with (tilt c' * tilt c' * (c * t)) by (rewrite gap_t, slope_c, gap_0, slope_0; ring).
    apply Rmult_le_pos; nra. }
  rewrite <- (exp_ln _ (positive t)). apply exp_monotone. unfold gap in above. lra.
Qed.
