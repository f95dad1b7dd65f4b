(* What the numbers and vectors in a statement mean. Coq's functions are total, so that x / 0 is 0.
   Beside each statement, Coq proves that its parts are defined. The exception is a process's move where that
   depends on the state: a move that divides by 0 there means just what it does here. *)
From Coq Require Export Reals Lra Lia Classical FunctionalExtensionality PropExtensionality.
From Coq Require Import List.
Open Scope R_scope.

Definition If {T : Type} (A : Prop) (a b : T) : T :=
  if ClassicalDedekindReals.sig_not_dec A then a else b.
Definition indicator (A : Prop) : R := If A 1 0.

(* An integer is a real number that is whole. *)
Definition whole (a : R) : Prop := exists n : Z, a = IZR n.
Definition ceil (a : R) : R := IZR (1 - up (- a)).
Definition floor (a : R) : R := - ceil (- a).
Definition in_range (a b k : R) : Prop := whole k /\ a <= k /\ k < b.

(* The sum of f k over the integers with a <= k < b. *)
Fixpoint sum_from (a : R) (n : nat) (f : R -> R) : R :=
  match n with O => 0 | S n => sum_from a n f + f (a + INR n) end.
Definition sum (a b : R) (f : R -> R) : R :=
  sum_from (ceil a) (Z.to_nat (up (- a) - up (- b))) f.

Definition power (a b : R) : R :=
  If (0 < a) (exp (b * ln a)) (If (whole b) (powerRZ a (up b - 1)) 0).
Infix "**" := power (at level 30, right associativity) : R_scope.
Definition log (a base : R) : R := ln a / ln base.
Definition log2 (a : R) : R := log a 2.
Definition log1p (a : R) : R := ln (1 + a).
Definition sinc (a : R) : R := If (a = 0) 1 (sin a / a).

(* The number with a property, if just one has it. This takes no choice: it is their least upper bound. *)
Lemma describe (A : R -> Prop) : {a : R | forall b, unique A b -> a = b}.
Proof.
  destruct (ClassicalDedekindReals.sig_not_dec (exists b, unique A b)) as [one%NNPP | none].
  - destruct (completeness A) as [a [above least]].
    + destruct one as [b [_ only]]. exists b. intros c Hc. right. symmetry. auto.
    + destruct one as [b [Hb _]]. now exists b.
    + exists a. intros b [Hb only]. apply Rle_antisym; [apply least | now apply above].
      intros c Hc. right. symmetry. auto.
  - exists 0. intros b Hb. destruct none. now exists b.
Qed.
Definition the_number (A : R -> Prop) : R := proj1_sig (describe A).
Definition the_limit (u : nat -> R) : R := the_number (Un_cv u).
Definition the_integral (f : R -> R) (a b : R) : R :=
  the_number (fun area => exists proof : Riemann_integrable f a b, RiemannInt proof = area).

Definition erf (a : R) : R := 2 / sqrt PI * the_integral (fun t => exp (- t ^ 2)) 0 a.

(* Euler's definition: the limit of n^a n! / (a (a + 1) ... (a + n)). *)
Definition Gamma (a : R) : R :=
  the_limit (fun n => INR n ** a * (INR (fact n) / prod_f_R0 (fun k => a + INR k) n)).

(* No tactic unfolds these two. A proof that needs to rewrites with their equations. *)
Lemma erf_is a : erf a = 2 / sqrt PI * the_integral (fun t => exp (- t ^ 2)) 0 a.
Proof. reflexivity. Qed.
Lemma Gamma_is a :
  Gamma a = the_limit (fun n => INR n ** a * (INR (fact n) / prod_f_R0 (fun k => a + INR k) n)).
Proof. reflexivity. Qed.
Global Opaque erf Gamma.

Definition lgamma (a : R) : R := ln (Gamma a).
Definition factorial (n : R) : R := Gamma (n + 1).
Definition binomial (n k : R) : R := factorial n / (factorial k * factorial (n - k)).

(* A vector is the list of its first coordinates. All the later ones are 0. *)
Definition vector : Type := list R.
Definition e_1 : vector := 1 :: nil.
Fixpoint add (u v : vector) : vector :=
  match u, v with a :: u, b :: v => (a + b) :: add u v | nil, _ => v | _, nil => u end.
Definition scale (c : R) (u : vector) : vector := map (Rmult c) u.
Fixpoint dot (u v : vector) : R :=
  match u, v with a :: u, b :: v => a * b + dot u v | _, _ => 0 end.
Definition norm (u : vector) : R := sqrt (dot u u).
Definition same_vector (u v : vector) : Prop := forall w, dot w u = dot w v.

(* The place of the last coordinate that is not 0. *)
Fixpoint dimension (u : vector) : R :=
  match u with nil => 0 | a :: u => If (a = 0 /\ dimension u = 0) 0 (1 + dimension u) end.
Definition on_sphere (d : R) (x : vector) : Prop := dot x x = 1 /\ dimension x <= d.

Lemma If_true {T} (A : Prop) (a b : T) : A -> If A a b = a.
Proof. unfold If. destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.
Lemma If_false {T} (A : Prop) (a b : T) : ~ A -> If A a b = b.
Proof. unfold If. destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.
