(* What the laws `uniform`, `radius` and `sphere` draw, and the two axioms that follow from their
   definitions. *)

(* NumberFacts comes first: it exports Coq's own `bounded`, which would otherwise hide ours. *)
From Halfspaces Require Export NumberFacts Premises Means.

(* A probability is monotone in its event. *)

Lemma bounded_indicator {T} (D : Law T) (A : T -> Prop) : bounded D (fun x => indicator (A x)).
Proof.
  exists 1. intros x _. pose proof (indicator_between (A x)).
  unfold indicator. rewrite Rabs_pos_eq; lra.
Qed.

Lemma chance_between {T} (D : Law T) A : 0 <= P D A <= 1.
Proof. apply mean_between. intros x. apply indicator_between. Qed.

Lemma chance_le {T} (D : Law T) (A B : T -> Prop) : (forall x, draws D x -> A x -> B x) -> P D A <= P D B.
Proof.
  intros implies. apply (average_le (mean_E (bounded_indicator D A)) (mean_E (bounded_indicator D B))).
  intros x drawn. unfold indicator. destruct (classic (A x)).
  - rewrite !If_true by auto. lra.
  - rewrite If_false by assumption. apply indicator_between.
Qed.

Lemma chance_eq {T} (D : Law T) (A B : T -> Prop) : (forall x, draws D x -> A x <-> B x) -> P D A = P D B.
Proof. intros same. apply Rle_antisym; apply chance_le; apply same. Qed.

(* The sphere. *)

Lemma draws_sphere {d} : whole d -> 1 <= d -> forall x, draws (sphere d) x = on_sphere d x.
Proof.
  intros Hd positive x. destruct (sphere_exists d) as (_ & _ & drawn).
  apply propositional_extensionality, drawn; [assumption | lra].
Qed.

(* Intervals. *)

Lemma draws_unit_interval z : draws unit_interval z <-> 0 <= z <= 1.
Proof. apply unit_interval_exists. Qed.

Lemma unit_interval_below a : 0 <= a <= 1 -> P unit_interval (fun z => z < a) = a.
Proof. apply unit_interval_exists. Qed.

Lemma unit_interval_up_to a : 0 <= a <= 1 -> P unit_interval (fun z => z <= a) = a.
Proof.
  intros Ha. set (p := P unit_interval _). apply Rle_antisym.
  - apply Rnot_lt_le. intros above. assert (0 <= p <= 1) by apply chance_between.
    enough (p <= (a + p) / 2) by lra.
    rewrite <- (unit_interval_below ((a + p) / 2)) by lra. apply chance_le. intros. lra.
  - rewrite <- (unit_interval_below a Ha) at 1. apply chance_le. intros. lra.
Qed.

Lemma uniform_is_within a b z : draws (uniform a b) z -> Rmin a b <= z <= Rmax a b.
Proof. intros (x & drawn%draws_unit_interval & ->). unfold Rmin, Rmax. destruct Rle_dec; nra. Qed.

Lemma draws_uniform {a b} : a < b -> forall z, draws (uniform a b) z = in_interval a b z.
Proof.
  intros Hab z. apply propositional_extensionality. unfold in_interval. split.
  - intros (x & drawn%draws_unit_interval & ->). nra.
  - intros inside. exists ((z - a) / (b - a)).
    assert (z = a + (b - a) * ((z - a) / (b - a))) by (field; lra).
    rewrite draws_unit_interval. nra.
Qed.

Lemma uniform_below a b c : a < b -> a <= c <= b -> P (uniform a b) (fun z => z < c) = (c - a) / (b - a).
Proof.
  intros Hab Hc. assert (c = a + (b - a) * ((c - a) / (b - a))) by (field; lra).
  rewrite <- (unit_interval_below ((c - a) / (b - a))) by nra.
  apply (chance_eq unit_interval (fun z => a + (b - a) * z < c)). split; nra.
Qed.

Theorem uniform_interval a : 0 <= a <= 1 -> P (uniform 0 1) (fun z => z < a) = a.
Proof. intros Ha. rewrite uniform_below; lra. Qed.

(* A positive power maps [0, 1] onto itself, and keeps its order. *)

Lemma power_rises a b e : 0 < e -> 0 <= a <= b -> 0 <= a ** e <= b ** e.
Proof.
  intros He [[Ha | <-] Hab].
  - rewrite !Gamma.power_positive by lra. split; [left; apply exp_pos | apply Rle_Rpower_l; lra].
  - rewrite Gamma.power_of_0 by lra. destruct Hab as [Hb | <-].
    + rewrite Gamma.power_positive by assumption. split; [lra | left; apply exp_pos].
    + rewrite Gamma.power_of_0; lra.
Qed.

Lemma power_within a e : 0 < e -> 0 <= a <= 1 -> 0 <= a ** e <= 1.
Proof.
  intros He Ha. replace 1 with (1 ** e); [now apply power_rises |].
  rewrite Gamma.power_positive by lra. unfold Rpower. now rewrite ln_1, Rmult_0_r, exp_0.
Qed.

Lemma power_cancels a e e' : 0 <= a -> 0 < e -> e * e' = 1 -> (a ** e) ** e' = a.
Proof.
  intros [Ha | <-] He inverse.
  - rewrite (Gamma.power_positive a), Gamma.power_positive by (assumption || apply exp_pos).
    now rewrite Rpower_mult, inverse, Rpower_1.
  - rewrite !Gamma.power_of_0; nra.
Qed.

(* The radius. *)

Lemma radius_exponents d : 2 < d -> 0 < 2 / (d - 2) /\ 2 / (d - 2) * ((d - 2) / 2) = 1.
Proof. split; [apply Rdiv_lt_0_compat | field]; lra. Qed.

Lemma radius_is_within d r : draws (radius d) r -> 0 <= r <= 1.
Proof.
  intros (z & drawn%draws_unit_interval & ->). destruct (Rle_lt_dec d 2) as [flat | Hd].
  - rewrite If_true; lra.
  - rewrite If_false by lra. destruct (radius_exponents d Hd) as [positive _].
    pose proof (power_within z _ positive drawn). split; [apply sqrt_pos |].
    rewrite <- sqrt_1 at 2. apply sqrt_le_1_alt. lra.
Qed.

Lemma draws_radius {d} : whole d -> 2 <= d -> forall r, draws (radius d) r = in_radius d r.
Proof.
  intros _ [Hd | <-] r; apply propositional_extensionality; unfold in_radius.
  - rewrite If_false by lra. split; [intros ?%radius_is_within; lra | intros inside].
    destruct (radius_exponents d Hd). exists ((1 - r * r) ** ((d - 2) / 2)). split.
    + apply draws_unit_interval, power_within; nra.
    + rewrite If_false, power_cancels by nra. symmetry. apply sqrt_lem_1; nra.
  - rewrite If_true by reflexivity. split.
    + intros (z & _ & ->). rewrite If_true; lra.
    + intros inside. exists 0. rewrite draws_unit_interval, If_true; lra.
Qed.

Theorem shadow d t : whole d -> d >= 2 -> 0 <= t <= 1 ->
  P (radius d) (fun r => r ** 2 >= t) = (1 - t) ** ((d - 2) / 2).
Proof.
  intros _ [Hd | ->] Ht.
  - destruct (radius_exponents d Hd) as [positive inverse].
    set (e := 2 / (d - 2)) in *. set (m := (d - 2) / 2) in *.
    assert (Hm : 0 < m) by nra. assert (Hpower : 0 <= (1 - t) ** m <= 1) by (apply power_within; lra).
    rewrite <- (unit_interval_up_to _ Hpower).
    apply (chance_eq unit_interval (fun z => If (d <= 2) 1 (sqrt (1 - z ** e)) ** 2 >= t)).
    intros z drawn%draws_unit_interval. pose proof (power_within z e positive drawn).
    rewrite If_false, (power_pow _ 2), pow2_sqrt by lra. split; intros below.
    + rewrite <- (power_cancels z e m) by lra. apply power_rises; lra.
    + enough (z ** e <= 1 - t) by lra.
      rewrite <- (power_cancels (1 - t) m e) by lra. apply power_rises; lra.
  - replace ((2 - 2) / 2) with 0 by lra. rewrite (power_pow _ 0). simpl pow.
    rewrite <- (unit_interval_up_to 1) by lra.
    apply (chance_eq unit_interval (fun z => If (2 <= 2) 1 _ ** 2 >= t)).
    intros z drawn%draws_unit_interval. rewrite If_true, (power_pow _ 2); lra.
Qed.
