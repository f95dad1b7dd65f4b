(* What the processes in a statement mean, and the two theorems about them. *)
From Halfspaces Require Export Means.

Record Process (T S : Type) := process { law : Law T; first : T -> S; next : S -> T -> S }.
Arguments process {T S}. Arguments law {T S}. Arguments first {T S}. Arguments next {T S}.

Inductive reachable {T S} (p : Process T S) : S -> Prop :=
  | at_first x : draws (law p) x -> reachable p (first p x)
  | at_next s x : reachable p s -> draws (law p) x -> reachable p (next p s x).

(* The chance that the state is in A within n steps from s, and within n steps from the first state. *)
Fixpoint chance_from {T S} (p : Process T S) (A : S -> Prop) (n : nat) (s : S) : R :=
  If (A s) 1 match n with O => 0 | Datatypes.S n => E (law p) (fun x => chance_from p A n (next p s x)) end.
Definition chance_within {T S} (p : Process T S) (A : S -> Prop) (n : nat) : R :=
  E (law p) (fun x => chance_from p A n (first p x)).

Lemma chance_from_between {T S} (p : Process T S) A n : forall s, 0 <= chance_from p A n s <= 1.
Proof.
  induction n; intro s; simpl; destruct (classic (A s));
    (rewrite If_true by assumption) || (rewrite If_false by assumption); try lra.
  now apply mean_between.
Qed.

Lemma chance_within_between {T S} (p : Process T S) A n : 0 <= chance_within p A n <= 1.
Proof. apply mean_between. intro x. apply chance_from_between. Qed.

Lemma chances_have_supremum {T S} (p : Process T S) A :
  {r | is_lub (fun c => exists n, c = chance_within p A n) r}.
Proof.
  apply completeness; [exists 1; intros c [n ->]; apply chance_within_between|].
  now exists (chance_within p A 0), O.
Qed.

(* The chance that the state is ever in A. *)
Definition ever {T S} (p : Process T S) (A : S -> Prop) : R := proj1_sig (chances_have_supremum p A).

Lemma le_ever {T S} (p : Process T S) A n : chance_within p A n <= ever p A.
Proof. apply (proj2_sig (chances_have_supremum p A)). now exists n. Qed.

Lemma ever_le {T S} (p : Process T S) A r : (forall n, chance_within p A n <= r) -> ever p A <= r.
Proof. intro below. apply (proj2_sig (chances_have_supremum p A)). now intros c [n ->]. Qed.

Lemma ever_between {T S} (p : Process T S) A : 0 <= ever p A <= 1.
Proof.
  split.
  - apply Rle_trans with (chance_within p A 0); [apply chance_within_between | apply le_ever].
  - apply ever_le. intro n. apply chance_within_between.
Qed.

Lemma mean_of_chance {T S} (p : Process T S) A n (move : T -> S) :
  let chance x := chance_from p A n (move x) in mean_of (law p) (E (law p) chance) chance.
Proof. apply mean_E, bounded_between. intro x. apply chance_from_between. Qed.

(* From a set that the process never leaves, and that misses A, there is no chance of A. *)
Lemma no_chance {T S} (p : Process T S) (A safe : S -> Prop) :
  (forall s, safe s -> ~ A s /\ forall x, draws (law p) x -> safe (next p s x)) ->
  forall n s, safe s -> chance_from p A n s = 0.
Proof.
  intro closed. induction n as [|n IH]; intros s [outside stays]%closed; simpl; rewrite If_false; trivial.
  apply (average_eq (mean_of_chance p A n _) (mean_const _ 0)). auto.
Qed.

Lemma ever_never {T S} (p : Process T S) : ever p (fun _ => False) = 0.
Proof.
  apply Rle_antisym; [apply ever_le; intro n; right | apply ever_between].
  apply (average_eq (mean_of_chance p _ n _) (mean_const _ 0)). intros x _.
  apply (no_chance p _ (fun _ => True)); tauto.
Qed.

(* A generated proof spells `surely` and `always` out, with a variable for each part of a draw or a state. *)
Section Spelled.
Context {T S} (p : Process T S) (surely : (T -> Prop) -> Prop) (always : (S -> Prop) -> Prop).
Hypothesis surely_means : forall A, surely A -> forall x, draws (law p) x -> A x.
Hypothesis always_means : forall A, always A <-> forall s, reachable p s -> A s.

Theorem invariance (I : S -> Prop) :
  surely (fun x => I (first p x)) ->
  always (fun s => I s -> surely (fun x => I (next p s x))) ->
  always I.
Proof using All.
  rewrite !always_means. intros starts stays s reached. induction reached as [x drawn | s x reached IH drawn].
  - exact (surely_means _ starts x drawn).
  - exact (surely_means _ (stays s reached IH) x drawn).
Qed.

Theorem ville (Phi : S -> R) (bad escape safe I : S -> Prop) :
  let running s := I s /\ ~ (bad s \/ escape s \/ safe s) in
  bounded (law p) (fun x => Phi (first p x)) ->
  always (fun s => running s -> bounded (law p) (fun x => Phi (next p s x))) ->
  surely (fun x => I (first p x)) ->
  always (fun s => running s -> surely (fun x => I (next p s x))) ->
  always (fun s => safe s -> ~ bad s /\ surely (fun x => safe (next p s x))) ->
  always (fun s => Phi s >= 0) ->
  always (fun s => I s /\ bad s /\ ~ escape s -> Phi s >= 1) ->
  always (fun s => running s -> E (law p) (fun x => Phi (next p s x)) <= Phi s) ->
  ever p bad <= E (law p) (fun x => Phi (first p x)) + ever p escape.
Proof using All.
  intro running. rewrite !always_means. intros Bfirst Bnext starts stays closed positive large falls.
  assert (when_safe : forall n s, reachable p s /\ safe s -> chance_from p bad n s = 0).
  { apply no_chance. intros s [reached is_safe]. destruct (closed s reached is_safe) as [good stays_safe].
    split; [easy|]. intros x drawn. split; [now apply at_next | exact (surely_means _ stays_safe x drawn)]. }
  (* The same inequality from each state, for n steps. It is plain once the run has stopped. *)
  pose (claim n s := chance_from p bad n s <= Phi s + chance_from p escape n s).
  assert (when_stopped : forall n s, reachable p s -> I s -> bad s \/ escape s \/ safe s -> claim n s).
  { intros n s reached inside stopped. unfold claim. specialize (positive s reached).
    pose proof (chance_from_between p bad n s). pose proof (chance_from_between p escape n s).
    destruct (classic (escape s)); [|destruct stopped as [? | [? | ?]]; [|easy|]].
    - replace (chance_from p escape n s) with 1 by (destruct n; simpl; now rewrite If_true). lra.
    - assert (Phi s >= 1) by now apply large. lra.
    - rewrite when_safe by easy. lra. }
  assert (from_each : forall n s, reachable p s -> I s -> claim n s).
  { induction n as [|n IH]; intros s reached inside;
      (destruct (classic (bad s \/ escape s \/ safe s)) as [? | goes_on]; [now apply when_stopped|]);
      unfold claim; simpl; rewrite !If_false by tauto.
    - specialize (positive s reached). lra.
    - assert (runs : running s) by easy.
      eapply Rle_trans; [|apply Rplus_le_compat_r, (falls s reached runs)].
      apply (average_le (mean_of_chance p bad n _)
               (mean_plus (mean_E (Bnext s reached runs)) (mean_of_chance p escape n _))).
      intros x drawn. apply IH; [now apply at_next | exact (surely_means _ (stays s reached runs) x drawn)]. }
  apply ever_le. intro n. eapply Rle_trans; [|apply Rplus_le_compat_l, (le_ever p escape n)].
  apply (average_le (mean_of_chance p bad n _) (mean_plus (mean_E Bfirst) (mean_of_chance p escape n _))).
  intros x drawn. apply from_each; [now apply at_first | exact (surely_means _ starts x drawn)].
Qed.
End Spelled.
