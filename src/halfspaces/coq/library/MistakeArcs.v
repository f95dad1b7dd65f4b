(* The points of a circle on which two directions at an acute angle theta disagree form two arcs of length
   theta. This file bounds from below the share of the circle that lies deep inside them. *)
From Coquelicot Require Import Coquelicot.
From Halfspaces Require Import NamedLaws.

Lemma rises_with_slope (f slope : R -> R) a b :
  a <= b -> (forall x, a <= x <= b -> is_derive f x (slope x) /\ 0 <= slope x) -> f a <= f b.
Proof.
  intros [Hab | ->] derivative; [| lra].
  destruct (MVT_cor2 f slope a b Hab) as (x & mean_value & inside).
  - intros x inside. now apply is_derive_Reals, derivative.
  - destruct (derivative x); nra.
Qed.

Lemma sine_ratio_rises k x y : 0 <= k <= 1 -> 0 < x <= y -> y < PI ->
  sin (k * x) / sin x <= sin (k * y) / sin y.
Proof.
  intros Hk Hx Hy. pose (numerator z := k * cos (k * z) * sin z - sin (k * z) * cos z).
  assert (numerator_rises : forall z, 0 <= z <= y -> numerator 0 <= numerator z).
  { intros z Hz. apply (rises_with_slope _ (fun z => (1 - k * k) * (sin (k * z) * sin z))); [lra |].
    intros w Hw. split.
    - unfold numerator. auto_derive; [easy | ring].
    - repeat apply Rmult_le_pos; try apply sin_ge_0; nra. }
  apply (rises_with_slope (fun z => sin (k * z) / sin z) (fun z => numerator z / (sin z * sin z))); [lra |].
  intros z Hz. assert (0 < sin z) by (apply sin_gt_0; lra). split.
  - unfold numerator. auto_derive; [lra | field; lra].
  - apply Rdiv_le_0_compat; [| nra]. apply Rle_trans with (numerator 0); [| apply numerator_rises; lra].
    unfold numerator. rewrite Rmult_0_r, sin_0. lra.
Qed.

Lemma right_angle_is_worst k theta : 0 <= k <= 1 -> 0 < theta <= PI / 2 ->
  cos (k * (PI / 2)) * (1 - cos theta) <= cos (k * theta) - cos theta.
Proof.
  intros Hk Htheta. pose (ratio x := sin (k * x) / sin x).
  assert (half_angle : forall a, 0 < a <= PI / 2 -> cos (k * a) = 1 - ratio (a / 2) ^ 2 * (1 - cos a)).
  { intros a Ha. assert (0 < sin (a / 2)) by (apply sin_gt_0; lra).
    replace (k * a) with (2 * (k * (a / 2))) by lra.
    replace (cos a) with (cos (2 * (a / 2))) by (f_equal; lra).
    rewrite !cos_2a_sin. unfold ratio. field. lra. }
  assert (ratio (theta / 2) ^ 2 <= ratio (PI / 2 / 2) ^ 2).
  { apply pow_incr. split; [| apply sine_ratio_rises; lra].
    apply Rdiv_le_0_compat; [apply sin_ge_0 | apply sin_gt_0]; nra. }
  rewrite !half_angle, cos_PI2 by lra. pose proof (COS_bound theta). nra.
Qed.

(* If theta is a right angle, these are the points at least u away from the ends of their arc. *)
Definition deep (theta u phi : R) : Prop := sin u * (1 - cos theta) <= -2 * cos phi * cos (phi - theta).

Lemma deep_opposite theta u phi : deep theta u (phi - PI) -> deep theta u phi.
Proof.
  unfold deep. replace (phi - PI - theta) with (phi - theta - PI) by lra.
  rewrite !(cos_minus _ PI), cos_PI, sin_PI. lra.
Qed.

Lemma deep_near_middle theta k phi : 0 <= k <= 1 -> 0 < theta <= PI / 2 ->
  - (k * theta) <= 2 * phi - theta - PI <= k * theta -> deep theta (PI / 2 - k * (PI / 2)) phi.
Proof.
  intros Hk Htheta near. set (offset := 2 * phi - theta - PI) in near.
  assert (product : -2 * cos phi * cos (phi - theta) = cos offset - cos (phi - (phi - theta))).
  { replace offset with (phi + (phi - theta) - PI) by (unfold offset; lra).
    rewrite (cos_minus _ PI), cos_PI, sin_PI, cos_plus, (cos_minus phi (phi - theta)). ring. }
  replace (phi - (phi - theta)) with theta in product by lra.
  assert (cos (k * theta) <= cos offset).
  { destruct (Rle_dec 0 offset); [| rewrite <- (cos_neg offset)]; apply cos_decr_1; nra. }
  unfold deep. rewrite product, sin_shift. pose proof (right_angle_is_worst k theta Hk Htheta). lra.
Qed.

Lemma chance_of_two_intervals (D : Law R) (A : R -> Prop) a b a' b' : a <= b <= a' -> a' <= b' ->
  (forall z, a <= z < b \/ a' <= z < b' -> A z) ->
  P D (fun z => z < b) + P D (fun z => z < b') <= P D A + (P D (fun z => z < a) + P D (fun z => z < a')).
Proof.
  intros Hb Hb' inside. pose proof (fun B => mean_E (bounded_indicator D B)) as chance.
  apply (average_le (mean_plus (chance _) (chance _))
                    (mean_plus (chance _) (mean_plus (chance _) (chance _)))).
  intros z _. specialize (inside z). unfold indicator, If.
  repeat destruct ClassicalDedekindReals.sig_not_dec; try lra.
  all: enough (A z) by tauto; apply inside; lra.
Qed.

Theorem chance_of_deep theta u : 0 < theta <= PI / 2 -> 0 <= u <= PI / 2 ->
  theta / PI * (1 - u / (PI / 2)) <= P (uniform 0 (2 * PI)) (deep theta u).
Proof.
  intros Htheta Hu. set (k := 1 - u / (PI / 2)).
  assert (u_is : u = PI / 2 - k * (PI / 2)) by (unfold k; field; lra).
  assert (Hk : 0 <= k <= 1) by nra. assert (0 <= k * theta <= theta) by nra.
  pose (a := (PI + theta - k * theta) / 2). pose (b := (PI + theta + k * theta) / 2).
  assert (arcs : forall phi, a <= phi < b \/ a + PI <= phi < b + PI -> deep theta u phi).
  { rewrite u_is. unfold a, b.
    intros phi [first | second]; [| apply deep_opposite]; apply deep_near_middle; lra. }
  apply (chance_of_two_intervals (uniform 0 (2 * PI))) in arcs; try (unfold a, b; lra).
  rewrite !uniform_below in arcs by (unfold a, b; lra).
  replace (theta / PI * k) with (2 * (b - a) / (2 * PI - 0)) by (unfold a, b; field; lra). lra.
Qed.
