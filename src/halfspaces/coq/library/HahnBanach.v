(* A mean on some functions extends to a Law, which has a mean for every bounded function.
   This is M. Riesz's form of the Hahn-Banach theorem. It takes Zorn's lemma, and only Model.v loads it. *)
From mathcomp.classical Require classical_sets.
From Halfspaces Require Export Laws.
Set Bullet Behavior "Strict Subproofs".

Section Cones.
  Context {T : Type} (support : T -> Prop).

  (* Think of a cone as the functions whose mean is known to be at least 0. *)
  Record cone := {
    holds :> (T -> R) -> Prop;
    holds_0 : holds (fun _ => 0);
    holds_above a b {f g} h : holds f -> holds g -> 0 <= a -> 0 <= b ->
      (forall x, support x -> a * f x + b * g x <= h x) -> holds h;
    proper : ~ holds (fun _ => -1) }.
  Definition included (C K : cone) : Prop := forall f, C f -> K f.
  Definition decides (C : cone) : Prop := forall f, C f \/ C (fun x => - f x).

  Lemma holds_larger (C : cone) {f} h : C f -> (forall x, support x -> f x <= h x) -> C h.
  Proof.
    intros Cf below. apply (holds_above C 1 0 h Cf Cf); [lra .. |]. intros x Sx%below. lra.
  Qed.

  Lemma holds_sum_sign (C : cone) {f g} c : C f -> C g -> (forall x, support x -> f x + g x <= c) -> 0 <= c.
  Proof.
    intros Cf Cg below. apply Rnot_lt_le. intros negative. apply (proper C).
    assert (0 < / - c) by (apply Rinv_0_lt_compat; lra). assert (/ - c * c = -1) by (field; lra).
    apply (holds_above C (/ - c) (/ - c) _ Cf Cg); [lra .. |]. intros x Sx%below. nra.
  Qed.

  (** * Each cone lies in one that decides the sign of every function *)

  Lemma adjoin (C : cone) f : ~ C (fun x => - f x) -> exists K, included C K /\ K f.
  Proof.
    intros undecided.
    unshelve eexists {| holds h := exists s, 0 <= s /\ C (fun x => h x - s * f x) |}; [.. | split].
    - exists 0. split; [lra |]. apply (holds_larger C _ (holds_0 C)). intros. lra.
    - intros a b g1 g2 h (s & Hs & C1) (t & Ht & C2) Ha Hb below. exists (a * s + b * t). split; [nra |].
      apply (holds_above C a b _ C1 C2 Ha Hb). intros x Sx%below. lra.
    - intros (s & [Hs | <-] & Cs).
      + pose proof (Rinv_0_lt_compat s Hs). apply undecided, (holds_above C (/ s) 0 _ Cs Cs); [lra .. |].
        intros x _. replace (/ s * _) with (- / s - f x) by (field; lra). lra.
      + apply (proper C), (holds_larger C _ Cs). intros. lra.
    - intros h Ch. exists 0. split; [lra |]. apply (holds_larger C _ Ch). intros. lra.
    - exists 1. split; [lra |]. apply (holds_larger C _ (holds_0 C)). intros. lra.
  Qed.

  Lemma union (chain : cone -> Prop) C : chain C -> classical_sets.total_on chain included ->
    exists U, forall K, chain K -> included K U.
  Proof.
    intros member total. unshelve eexists {| holds f := exists K, chain K /\ K f |}.
    - exists C. auto using holds_0.
    - intros a b f g h (K1 & in_1 & Kf) (K2 & in_2 & Kg) Ha Hb below.
      destruct (total K1 K2 in_1 in_2); [exists K2 | exists K1]; eauto using holds_above.
    - intros (K & _ & improper). exact (proper K improper).
    - intros K in_K f Kf. now exists K.
  Qed.

  Lemma maximal_cone C : exists K, included C K /\ forall L, included K L -> included L K.
  Proof.
    set (first := exist (included C) C (fun _ Cf => Cf)).
    destruct (@classical_sets.ZL_preorder _ first (fun K L => included (proj1_sig K) (proj1_sig L)))
      as [[K above] maximal]; [unfold included; auto .. | |].
    - intros chain total. destruct (classic (exists K, chain K)) as [[[K above] in_K] | empty].
      + destruct (union (fun L => exists proof, chain (exist _ L proof)) K) as [U bound]; [eauto | |].
        * intros L M [? in_L] [? in_M]. exact (total _ _ in_L in_M).
        * assert (included C U) as proof by (intros f Cf; apply (bound K); eauto).
          exists (exist _ U proof). intros [L ?] in_L. apply bound. eauto.
      + exists first. intros K in_K. destruct empty. eauto.
    - exists K. split; [assumption |]. intros L larger.
      exact (maximal (exist _ L (fun f Cf => larger f (above f Cf))) larger).
  Qed.

  Lemma deciding_cone C : exists K, included C K /\ decides K.
  Proof.
    destruct (maximal_cone C) as (K & above & maximal). exists K. split; [assumption |].
    intros f. destruct (classic (K (fun x => - f x))) as [| undecided]; [now right | left].
    destruct (adjoin K f undecided) as (L & larger & Lf). now apply (maximal L).
  Qed.

  (** * A cone that decides every sign gives a law *)

  Definition has_mean (C : cone) (f : T -> R) (m : R) : Prop :=
    forall e, 0 < e -> C (fun x => f x - m + e) /\ C (fun x => m + e - f x).
  Definition mean_by (C : cone) (f : T -> R) : R := the_number (has_mean C f).

  Lemma has_mean_le {C f g m n} :
    has_mean C f m -> has_mean C g n -> (forall x, support x -> f x <= g x) -> m <= n.
  Proof.
    intros Hf Hg below. apply Rnot_lt_le. intros above. assert (He : 0 < (m - n) / 4) by lra.
    enough (0 <= (n - m) / 2) by lra.
    apply (holds_sum_sign C _ (proj1 (Hf _ He)) (proj2 (Hg _ He))). intros x Sx%below. lra.
  Qed.

  Lemma mean_by_is {C f m} : has_mean C f m -> mean_by C f = m.
  Proof.
    intros Hm. apply (proj2_sig (describe _)). split; [assumption |].
    intros n Hn. apply Rle_antisym; eapply has_mean_le; eauto using Rle_refl.
  Qed.

  Lemma has_mean_const C c : has_mean C (fun _ => c) c.
  Proof. intros e He. split; apply (holds_larger C _ (holds_0 C)); intros; lra. Qed.

  Lemma has_mean_plus {C f g m n} :
    has_mean C f m -> has_mean C g n -> has_mean C (fun x => f x + g x) (m + n).
  Proof.
    intros Hf Hg e He. destruct (Hf (e / 2)) as [f_low f_high], (Hg (e / 2)) as [g_low g_high]; try lra.
    split; [apply (holds_above C 1 1 _ f_low g_low) | apply (holds_above C 1 1 _ f_high g_high)]; intros; lra.
  Qed.

  Lemma has_mean_scale {C f m} c : has_mean C f m -> has_mean C (fun x => c * f x) (c * m).
  Proof.
    intros Hf e He. pose proof (Rabs_pos c). set (slack := e / (Rabs c + 1)).
    assert (positive : 0 < slack) by (apply Rdiv_lt_0_compat; lra).
    assert (slack * (Rabs c + 1) = e) by (unfold slack; field; lra).
    destruct (Hf slack positive) as [low high]. split_Rabs; split.
    - apply (holds_above C 0 (- c) _ low high); intros; lra.
    - apply (holds_above C (- c) 0 _ low high); intros; lra.
    - apply (holds_above C c 0 _ low high); intros; lra.
    - apply (holds_above C 0 c _ low high); intros; lra.
  Qed.

  (* The mean is the most that can be taken from the function without leaving the cone. *)
  Lemma mean_exists {C f} : decides C -> bounded_where support f -> has_mean C f (mean_by C f).
  Proof.
    intros sign [M f_le]. destruct (completeness (fun c => C (fun x => f x - c))) as (m & upper & least).
    - exists M. intros c Cc. enough (0 <= M - c) by lra.
      apply (holds_sum_sign C _ Cc (holds_0 C)). intros x Sx%f_le. split_Rabs; lra.
    - exists (- M). apply (holds_larger C _ (holds_0 C)). intros x Sx%f_le. split_Rabs; lra.
    - enough (has_mean C f m) as Hm by now rewrite (mean_by_is Hm).
      intros e He. split.
      + apply NNPP. intros outside. enough (m <= m - e) by lra.
        apply least. intros c Cc. apply Rnot_lt_le. intros more.
        apply outside, (holds_larger C _ Cc). intros. lra.
      + destruct (sign (fun x => f x - (m + e))) as [more%upper | less]; [lra |].
        apply (holds_larger C _ less). intros. lra.
  Qed.

  Definition law_by (C : cone) (sign : decides C) : Law T.
  Proof.
    refine {| draws := support; E := mean_by C |}.
    - intros c. apply mean_by_is, has_mean_const.
    - intros f g Bf Bg. apply mean_by_is, has_mean_plus; now apply mean_exists.
    - intros c f Bf. now apply mean_by_is, has_mean_scale, mean_exists.
    - intros f Bf. exact (has_mean_le (has_mean_const C 0) (mean_exists sign Bf)).
  Defined.

  (** * The extension *)

  (* `given f m` says that the mean of f is to be m. *)
  Variable given : (T -> R) -> R -> Prop.
  Hypothesis given_const : forall c, given (fun _ => c) c.
  Hypothesis given_plus : forall f g m n, given f m -> given g n -> given (fun x => f x + g x) (m + n).
  Hypothesis given_scale : forall c f m, given f m -> given (fun x => c * f x) (c * m).
  Hypothesis given_positive : forall f m, given f m -> (forall x, support x -> 0 <= f x) -> 0 <= m.

  Definition given_cone : cone.
  Proof.
    refine {| holds h := exists f m, given f m /\ forall x, support x -> f x - m <= h x |}.
    - exists (fun _ => 0), 0. split; [auto | intros; lra].
    - intros a b h1 h2 h (f & m & Hf & below_1) (g & n & Hg & below_2) Ha Hb below.
      exists (fun x => a * f x + b * g x), (a * m + b * n). split; [auto |].
      intros x Sx. specialize (below_1 x Sx). specialize (below_2 x Sx). specialize (below x Sx). nra.
    - intros (f & m & Hf & below). enough (0 <= -1 * m + (m - 1)) by lra.
      apply (given_positive (fun x => -1 * f x + (m - 1))); [auto |]. intros x Sx%below. lra.
  Defined.

  Theorem hahn_banach : exists D : Law T, draws D = support /\ forall f m, given f m -> E D f = m.
  Proof.
    destruct (deciding_cone given_cone) as (C & above & sign). exists (law_by C sign). split; [reflexivity |].
    intros f m Hf. apply mean_by_is. intros e He. split; apply above.
    - exists f, m. split; [assumption | intros; lra].
    - exists (fun x => -1 * f x), (-1 * m). split; [auto | intros; lra].
  Qed.
End Cones.
