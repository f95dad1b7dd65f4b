(* The rule `average`, and the axioms and built-in facts about means. *)
From Halfspaces Require Export Laws.
From Halfspaces Require Import NumberFacts FiniteLaws Chord.

(** * Averaging an inequality *)

(* The number r is the mean of f. *)
Definition mean_of {T} (D : Law T) (r : R) (f : T -> R) : Prop := bounded D f /\ r = E D f.

Lemma mean_E {T} {D : Law T} {f} : bounded D f -> mean_of D (E D f) f.
Proof. easy. Qed.

Lemma mean_const {T} (D : Law T) c : mean_of D c (fun _ => c).
Proof. split; [apply bounded_const | now rewrite E_const]. Qed.

Lemma mean_plus {T} {D : Law T} {r s f g} :
  mean_of D r f -> mean_of D s g -> mean_of D (r + s) (fun x => f x + g x).
Proof. intros [Bf ->] [Bg ->]. split; [now apply bounded_plus | now rewrite E_plus]. Qed.

Lemma mean_left {T} {D : Law T} c {r f} : mean_of D r f -> mean_of D (c * r) (fun x => c * f x).
Proof. intros [Bf ->]. split; [exact (bounded_mult (bounded_const _ c) Bf) | now rewrite E_scale]. Qed.

Lemma mean_right {T} {D : Law T} c {r f} : mean_of D r f -> mean_of D (r * c) (fun x => f x * c).
Proof.
  replace (fun x => f x * c) with (fun x => c * f x) by (extensionality x; ring).
  rewrite Rmult_comm. apply mean_left.
Qed.

Lemma average_le {T} {D : Law T} {r s f g} :
  mean_of D r f -> mean_of D s g -> (forall x, draws D x -> f x <= g x) -> r <= s.
Proof. intros [Bf ->] [Bg ->]. now apply E_le. Qed.

Lemma average_eq {T} {D : Law T} {r s f g} :
  mean_of D r f -> mean_of D s g -> (forall x, draws D x -> f x = g x) -> r = s.
Proof. intros [Bf ->] [_ ->]. now apply E_ext. Qed.

(** * Any law *)

Lemma bounded_between {T} (D : Law T) {f} : (forall x, 0 <= f x <= 1) -> bounded D f.
Proof. intro between. exists 1. intros x _. specialize (between x). apply Rabs_le. lra. Qed.

Lemma mean_between {T} (D : Law T) {f} : (forall x, 0 <= f x <= 1) -> 0 <= E D f <= 1.
Proof.
  intro between. pose proof (mean_E (bounded_between D between)) as mean.
  split; [apply (average_le (mean_const D 0) mean) | apply (average_le mean (mean_const D 1))];
    intros x _; apply between.
Qed.

Lemma indicator_between A : 0 <= If A 1 0 <= 1.
Proof. destruct (if_fact A 1 0) as [[_ ->] | [_ ->]]; lra. Qed.

Lemma bounded_exp {T} {A : T -> Prop} {f} : bounded_where A f -> bounded_where A (fun x => exp (f x)).
Proof.
  intros [M f_le]. exists (exp M). intros x Ax. rewrite Rabs_pos_eq by (left; apply exp_pos).
  apply exp_monotone. eapply Rle_trans; [apply Rle_abs | auto].
Qed.

(* A mean of exponentials of a bounded function is positive, whether or not that is measurable. *)
Lemma mean_exp {T} {D : Law T} {f} : bounded D f -> 0 < E D (fun x => exp (f x)).
Proof.
  intro Bf. pose proof (mean_E (bounded_exp Bf)) as mean. destruct Bf as [M f_le].
  apply (Rlt_le_trans _ _ _ (exp_pos (- M))), (average_le (mean_const D _) mean).
  intros x Dx. apply exp_monotone. specialize (f_le x Dx). split_Rabs; lra.
Qed.

(** * Ranges *)

Lemma bounded_range a b f : bounded (range a b) f.
Proof. apply finite_bounded, finite_among. Qed.

Lemma range_has_members {a b} : whole a -> whole b -> a < b -> (0 < range_size a b)%nat.
Proof. intros. apply INR_lt. rewrite range_size_whole by assumption. simpl. lra. Qed.

Lemma draws_range {a b} : whole a -> whole b -> a < b -> forall k, draws (range a b) k = in_range a b k.
Proof.
  intros whole_a whole_b less k. pose proof (range_has_members whole_a whole_b less).
  apply propositional_extensionality. rewrite draws_range_counted, in_range_counted.
  split; intros (n & few & ->); exists n; (split; [lia | easy]).
Qed.

Lemma range_mean {a b} f : whole a -> whole b -> a < b -> (b + -1 * a) * E (range a b) f = sum a b f.
Proof.
  intros whole_a whole_b less. pose proof (range_has_members whole_a whole_b less).
  rewrite E_range. replace (S (range_size a b - 1)) with (range_size a b) by lia.
  rewrite range_size_whole by assumption. unfold sum, range_size. field. lra.
Qed.

Lemma mean_sum {a b} f : whole a -> whole b -> a < b ->
  mean_of (range a b) (sum a b f) (fun k => (b + -1 * a) * f k).
Proof. intros. rewrite <- range_mean by assumption. apply mean_left, mean_E, bounded_range. Qed.

(** * Samples *)

Lemma draws_sample {T} {D : Law T} {m S} : draws (sample D m) S -> forall z, draws S z -> draws D z.
Proof. now intros (a & l & -> & drawn)%sample_is_among. Qed.

Lemma tame_sample {T} `{Bounds T} {D : Law T} {m S} : tame D -> draws (sample D m) S -> tame S.
Proof. rewrite !tame_law. intros small_D drawn. exact (small_subset _ _ small_D (draws_sample drawn)). Qed.

Lemma mean_of_product {T} {D : Law T} {f} n : bounded D f ->
  mean_of (repeated D n) (E D (fun z => exp (f z)) ^ n) (fun l => exp (sum_over l f)).
Proof.
  intro Bf. induction n as [|n IH].
  { split; [apply finite_bounded, finite_among | simpl; rewrite exp_0; lra]. }
  split.
  - destruct (bounded_exp Bf) as [M first_le], IH as [[N rest_le] _]. exists (M * N).
    intros l ([z rest] & [? ?] & ->). simpl. rewrite exp_plus, Rabs_mult.
    apply Rmult_le_compat; auto using Rabs_pos.
  - simpl. rewrite (proj2 (mean_right _ (mean_E (bounded_exp Bf)))). f_equal. extensionality z.
    rewrite (proj2 (mean_left _ IH)). f_equal. extensionality rest. now rewrite exp_plus.
Qed.

Theorem independence {T} `{Bounds T} (D : Law T) (f : T -> R) m : tame D -> tame f -> whole m -> m >= 1 ->
  E (sample D m) (fun S => exp (m * E S (fun z => f z))) = E D (fun z => exp (f z)) ** m.
Proof.
  intros tame_D tame_f [k ->] positive%Rge_le%le_IZR. unfold sample. set (n := Z.to_nat _).
  assert (k = Z.of_nat (S n)) as size.
  { unfold n. rewrite <- (tech_up (- IZR k) (1 - k)); rewrite ?minus_IZR; lia || lra. }
  clearbody n. rewrite size, power_pow, <- INR_IZR_INZ.
  destruct (mean_of_product (S n) (tame_bounded tame_D tame_f)) as [Bproduct ->].
  symmetry. apply (E_ext (joint D (fun _ => repeated D n)) _ _ (bounded_image Bproduct)).
  intros [z rest] [_ [<- _]%draws_repeated]. f_equal. cbn [E among fst snd length].
  change (fun z => f z) with f. field. now apply not_0_INR.
Qed.

(** * Hoeffding's lemma, on an event *)

Theorem hoeffding {T} (D : Law T) (A : T -> Prop) (f : T -> R) mu t :
  (forall z, draws D z -> Rabs (f z) <= 1) ->
  E D (fun z => indicator (A z) * f z) = mu * P D A ->
  E D (fun z => indicator (A z) * exp (t * f z)) <= P D A * exp (t * mu + t ** 2 / 2).
Proof.
  intros f_le mean_f. assert (Bf : bounded D f) by now exists 1.
  assert (within : forall z, draws D z -> -1 <= f z <= 1) by (intros z ?%f_le; split_Rabs; lra).
  pose proof (bounded_between D (fun z => indicator_between (A z))) as BA.
  assert (line : forall p q, mean_of D (p * P D A + q * (mu * P D A))
                               (fun z => p * indicator (A z) + q * (indicator (A z) * f z))).
  { intros p q. rewrite <- mean_f.
    apply mean_plus; apply mean_left, mean_E; [easy | now apply bounded_mult]. }
  assert (weights : forall q, -1 <= q <= 1 -> 0 <= 1 * P D A + q * (mu * P D A)).
  { intros q ?. apply (average_le (mean_const D 0) (line 1 q)). intros z ?%within.
    pose proof (indicator_between (A z)). assert (0 <= 1 + q * f z) by nra. unfold indicator. nra. }
  apply Rle_trans with (P D A * chord t mu).
  - pose proof (mean_E (bounded_mult BA (bounded_exp (bounded_mult (bounded_const _ t) Bf)))) as moment.
    eapply Rle_trans.
    + apply (average_le moment (line ((exp t + exp (- t)) / 2) ((exp t - exp (- t)) / 2))).
      intros z below%within%(under_chord t). pose proof (indicator_between (A z)).
      unfold chord, indicator in *. nra.
    + unfold chord. lra.
  - destruct (weights 0) as [likely | null]; [lra | | replace (P D A) with 0; lra].
    replace (t ** 2) with (t * t) by (rewrite (power_pow t 2 : t ** 2 = _); ring).
    apply Rmult_le_compat_l, chord_le; [lra|]. generalize (weights 1) (weights (-1)). nra.
Qed.
