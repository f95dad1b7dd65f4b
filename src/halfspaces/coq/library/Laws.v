(* What the laws and means in a statement mean. *)
From Halfspaces Require Export Numbers.
From Coq Require Import List.

Definition bounded_where {T} (A : T -> Prop) (f : T -> R) : Prop :=
  exists M, forall x, A x -> Rabs (f x) <= M.

(* A law is a mean that is linear and monotone on the functions that are bounded where it draws.
   Model.v gets one from every probability measure, with the Lebesgue integral as the mean of each
   measurable function. Whatever is true only of measurable functions says so: see Measurable.v. *)
Record Law (T : Type) := {
  draws : T -> Prop;
  E : (T -> R) -> R;
  E_const c : E (fun _ => c) = c;
  E_plus f g : bounded_where draws f -> bounded_where draws g -> E (fun x => f x + g x) = E f + E g;
  E_scale c f : bounded_where draws f -> E (fun x => c * f x) = c * E f;
  E_positive f : bounded_where draws f -> (forall x, draws x -> 0 <= f x) -> 0 <= E f }.
Arguments draws {T}. Arguments E {T}.

Definition P {T} (D : Law T) (A : T -> Prop) : R := E D (fun x => indicator (A x)).
Definition bounded {T} (D : Law T) (f : T -> R) : Prop := bounded_where (draws D) f.

(** * The little that it takes to build laws from laws *)

Lemma bounded_const {T} (A : T -> Prop) c : bounded_where A (fun _ => c).
Proof. exists (Rabs c). intros. lra. Qed.

Lemma bounded_plus {T} {A : T -> Prop} {f g} :
  bounded_where A f -> bounded_where A g -> bounded_where A (fun x => f x + g x).
Proof.
  intros [M f_le] [N g_le]. exists (M + N). intros x Ax.
  eapply Rle_trans; [apply Rabs_triang | apply Rplus_le_compat; auto].
Qed.

Lemma bounded_mult {T} {A : T -> Prop} {f g} :
  bounded_where A f -> bounded_where A g -> bounded_where A (fun x => f x * g x).
Proof.
  intros [M f_le] [N g_le]. exists (M * N). intros x Ax.
  rewrite Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos.
Qed.

Lemma E_le {T} (D : Law T) f g :
  bounded D f -> bounded D g -> (forall x, draws D x -> f x <= g x) -> E D f <= E D g.
Proof.
  intros Bf Bg below. pose proof (bounded_mult (bounded_const _ (-1)) Bf) as Bminus.
  assert (gap : 0 <= E D (fun x => g x + -1 * f x)).
  { apply E_positive; [now apply bounded_plus|]. intros x Dx. specialize (below x Dx). lra. }
  rewrite E_plus, E_scale in gap by assumption. lra.
Qed.

Lemma E_ext {T} (D : Law T) f g : bounded D f -> (forall x, draws D x -> f x = g x) -> E D f = E D g.
Proof.
  intros Bf same.
  assert (Bg : bounded D g). { destruct Bf as [M f_le]. exists M. intros x Dx. rewrite <- same; auto. }
  apply Rle_antisym; apply E_le; trivial; intros x Dx; rewrite (same x Dx); lra.
Qed.

Lemma E_abs_le {T} (D : Law T) f M : (forall x, draws D x -> Rabs (f x) <= M) -> Rabs (E D f) <= M.
Proof.
  intro f_le. assert (Bf : bounded D f) by now exists M.
  apply Rabs_le. split; [rewrite <- (E_const _ D (- M)) | rewrite <- (E_const _ D M)];
    apply E_le; trivial; try apply bounded_const; intros x Dx; specialize (f_le x Dx); split_Rabs; lra.
Qed.

Lemma bounded_image {T U} {g : T -> U} {D f} :
  bounded_where (fun y => exists x, draws D x /\ y = g x) f -> bounded D (fun x => f (g x)).
Proof. intros [M f_le]. exists M. eauto. Qed.

Section Pairs.
  Context {T U} {A : Law T} {B : T -> Law U} {f : T * U -> R}.
  Hypothesis Bf : bounded_where (fun p => draws A (fst p) /\ draws (B (fst p)) (snd p)) f.

  Lemma bounded_inner x : draws A x -> bounded (B x) (fun y => f (x, y)).
  Proof. destruct Bf as [M f_le]. exists M. auto. Qed.

  Lemma bounded_outer : bounded A (fun x => E (B x) (fun y => f (x, y))).
  Proof. destruct Bf as [M f_le]. exists M. intros x Ax. apply E_abs_le. auto. Qed.
End Pairs.

(** * Laws *)

(* E (image g D) f is E D (fun x => f (g x)), by computation. *)
Definition image {T U} (g : T -> U) (D : Law T) : Law U.
Proof.
  refine {| draws y := exists x, draws D x /\ y = g x; E f := E D (fun x => f (g x)) |}.
  - apply E_const.
  - abstract (intros; apply E_plus; now apply bounded_image).
  - abstract (intros; now apply E_scale, bounded_image).
  - abstract (intros; apply E_positive; [now apply bounded_image | eauto]).
Defined.

(* Draw x from A, and then y from B x. *)
Definition joint {T U} (A : Law T) (B : T -> Law U) : Law (T * U).
Proof.
  refine {| draws p := draws A (fst p) /\ draws (B (fst p)) (snd p);
            E f := E A (fun x => E (B x) (fun y => f (x, y))) |}.
  - intro c. transitivity (E A (fun _ => c)); [f_equal; extensionality x|]; apply E_const.
  - intros f g Bf Bg. rewrite <- E_plus by now apply bounded_outer.
    apply E_ext; [exact (bounded_outer (bounded_plus Bf Bg))|].
    intros x Ax. exact (E_plus _ _ _ _ (bounded_inner Bf x Ax) (bounded_inner Bg x Ax)).
  - intros c f Bf. rewrite <- E_scale by now apply bounded_outer.
    apply E_ext; [exact (bounded_outer (bounded_mult (bounded_const _ c) Bf))|].
    intros x Ax. now apply E_scale, (bounded_inner Bf).
  - intros f Bf positive. apply E_positive; [now apply bounded_outer|].
    intros x Ax. apply E_positive; [now apply (bounded_inner Bf) | auto].
Defined.

Fixpoint sum_over {T} (l : list T) (f : T -> R) : R :=
  match l with nil => 0 | a :: l => f a + sum_over l f end.

(* The uniform law on the list a :: l. A member that is listed twice counts twice. *)
Definition among {T} (a : T) (l : list T) : Law T.
Proof.
  refine {| draws x := In x (a :: l); E f := sum_over (a :: l) f / INR (length (a :: l)) |};
    assert (size : 0 < INR (length (a :: l))) by apply lt_0_INR, Nat.lt_0_succ;
    revert size; generalize (a :: l); intros members size.
  - intro c. replace (sum_over _ _) with (c * INR (length members)); [field; lra|].
    clear. induction members as [|x ? IH]; cbn [length sum_over]; [simpl | rewrite S_INR]; lra.
  - intros f g _ _. rewrite <- Rdiv_plus_distr. f_equal. clear. induction members; simpl; lra.
  - intros c f _. unfold Rdiv. rewrite <- Rmult_assoc. f_equal. clear. induction members; simpl; nra.
  - intros f _ positive. apply Rmult_le_pos; [clear size | now left; apply Rinv_0_lt_compat].
    induction members; simpl in *; [lra | apply Rplus_le_le_0_compat; auto].
Defined.

(* The uniform law on the integers with a <= k < b. If there are none, it draws ceil a. *)
Definition range (a b : R) : Law R :=
  among (ceil a) (map (fun n => ceil a + INR n) (seq 1 (Z.to_nat (up (- a) - up (- b)) - 1))).

(* The list of n independent draws. *)
Fixpoint repeated {T} (D : Law T) (n : nat) : Law (list T) :=
  match n with
  | O => among nil nil
  | S n => image (fun p => fst p :: snd p) (joint D (fun _ => repeated D n))
  end.

(* m independent draws: a first one, and then ceil m - 1 more, if that is positive.
   A sample is itself a law: the uniform one on its members. *)
Definition sample {T} (D : Law T) (m : R) : Law (Law T) :=
  image (fun p => among (fst p) (snd p)) (joint D (fun _ => repeated D (Z.to_nat (- up (- m))))).

(** * Bounded sets *)

(* A type says which of its sets are bounded, or small. A tame function is bounded on bounded sets, and a
   tame law draws from a bounded set. *)
Class Bounds (T : Type) := {
  small : (T -> Prop) -> Prop;
  small_empty : small (fun _ => False);
  small_subset (A B : T -> Prop) : small A -> (forall x, B x -> A x) -> small B;
  small_union (A B : T -> Prop) : small A -> small B -> small (fun x => A x \/ B x) }.
Definition tame {T} `{Bounds T} (a : T) : Prop := small (eq a).

(* Each number, vector or point is tame by itself. A law or a function need not be. *)
Class Sized (T : Type) := { sized_bounds :> Bounds T; tame_point (a : T) : tame a }.

Definition sized_by {T} (size : T -> R) : Sized T.
Proof.
  unshelve refine {| sized_bounds := {| small A := bounded_where A size |} |}.
  - now exists 0.
  - intros A B [M size_le] subset. exists M. auto.
  - intros A B [M in_A] [N in_B]. exists (Rmax M N). intros x either. apply Rmax_Rle. intuition.
  - intro a. exists (Rabs (size a)). intros x <-. lra.
Defined.

(* Every set is small. A tame function on such a type is bounded outright. *)
Definition all_small (T : Type) : Sized T.
Proof. now unshelve refine {| sized_bounds := {| small _ := True |} |}. Defined.

#[export] Instance sized_number : Sized R := sized_by (fun a => a).
#[export] Instance sized_vector : Sized vector := sized_by (fun u => dot u u).
#[export] Instance sized_truth : Sized Prop := all_small Prop.

#[export] Instance sized_law {T} `{Bounds T} : Bounds (Law T).
Proof.
  refine {| small laws := small (fun x => exists D, laws D /\ draws D x) |}.
  - apply (small_subset _ _ small_empty). now intros x [D [? _]].
  - intros A B small_A subset. apply (small_subset _ _ small_A). intros x [D [? ?]]. eauto.
  - intros A B small_A small_B. apply (small_subset _ _ (small_union _ _ small_A small_B)).
    intros x [D [[?|?] ?]]; eauto.
Defined.

#[export] Instance sized_function {A B} `{Bounds A} `{Bounds B} : Bounds (A -> B).
Proof.
  refine {| small functions :=
              forall X : A -> Prop, small X -> small (fun y => exists f x, functions f /\ X x /\ y = f x) |}.
  - intros X _. apply (small_subset _ _ small_empty). now intros y (f & x & ? & _).
  - intros F G small_F subset X small_X. apply (small_subset _ _ (small_F X small_X)).
    intros y (f & x & ? & ?). eauto.
  - intros F G small_F small_G X small_X.
    apply (small_subset _ _ (small_union _ _ (small_F X small_X) (small_G X small_X))).
    intros y (f & x & [?|?] & ?); eauto.
Defined.

Class Inhabited (T : Type) := some : T.
#[export] Instance some_number : Inhabited R := 0.
#[export] Instance some_vector : Inhabited vector := e_1.
#[export] Instance some_truth : Inhabited Prop := True.
#[export] Instance some_function {A B} `{Inhabited B} : Inhabited (A -> B) := fun _ => some.
#[export] Instance some_law {T} `{Inhabited T} : Inhabited (Law T) := among some nil.

(** * What tameness is for *)

Lemma tame_law {T} `{Bounds T} (D : Law T) : tame D <-> small (draws D).
Proof.
  split; intro small_D; apply (small_subset (T := T) _ _ small_D); [eauto|]. now intros x (? & <- & ?).
Qed.

Lemma tame_bounded {T} `{Bounds T} {D : Law T} {f : T -> R} : tame D -> tame f -> bounded D f.
Proof.
  intros small_D%tame_law tame_f. destruct (tame_f _ small_D) as [M f_le]. exists M. eauto 6.
Qed.

Lemma tame_bounded_pair {T U} `{Bounds T} `{Bounds U} {A : Law T} {B : Law U} {f : T -> U -> R} :
  tame A -> tame B -> tame f -> exists M, forall a b, draws A a -> draws B b -> Rabs (f a b) <= M.
Proof.
  intros small_A%tame_law small_B%tame_law tame_f.
  destruct (tame_f _ small_A _ small_B) as [M f_le].
  exists M. intros a b Aa Bb. apply f_le. exists (f a), b. repeat split; eauto.
Qed.
