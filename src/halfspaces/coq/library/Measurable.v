(* What it means for a function or a law to be measurable. Two theorems say that nothing unusual is asked:
   `jointly_measurable` in Events.v for functions, and `measurable_extended` in Extension.v for laws. *)
From Halfspaces Require Export Laws.

(* A sigma-algebra. Its sets are called events. *)
Class Sigma (T : Type) := {
  event : (T -> Prop) -> Prop;
  event_all : event (fun _ => True);
  event_not A : event A -> event (fun x => ~ A x);
  event_exists (A : nat -> T -> Prop) : (forall n, event (A n)) -> event (fun x => exists n, A n x) }.

Inductive generated {T} (basic : (T -> Prop) -> Prop) : (T -> Prop) -> Prop :=
  | generated_basic A : basic A -> generated basic A
  | generated_all : generated basic (fun _ => True)
  | generated_not A : generated basic A -> generated basic (fun x => ~ A x)
  | generated_exists (A : nat -> T -> Prop) :
      (forall n, generated basic (A n)) -> generated basic (fun x => exists n, A n x).
Definition generated_by {T} (basic : (T -> Prop) -> Prop) : Sigma T :=
  Build_Sigma T (generated basic) (generated_all basic) (generated_not basic) (generated_exists basic).

(* The Borel sets of numbers and of vectors, all sets of truth values, and product sigma-algebras. *)
Inductive ray : (R -> Prop) -> Prop := below a : ray (fun x => x < a).
Inductive cylinder : (vector -> Prop) -> Prop :=
  | of_length n : cylinder (fun u => length u = n)
  | coordinate_below i a : cylinder (fun u => List.nth i u 0 < a).
Inductive rectangle {T U} `{Sigma T} `{Sigma U} : (T * U -> Prop) -> Prop :=
  with_sides A B : event A -> event B -> rectangle (fun p => A (fst p) /\ B (snd p)).

#[export] Instance sigma_number : Sigma R := generated_by ray.
#[export] Instance sigma_vector : Sigma vector := generated_by cylinder.
#[export] Instance sigma_truth : Sigma Prop := generated_by (fun _ => True).
#[export] Instance sigma_pair {T U} `{Sigma T} `{Sigma U} : Sigma (T * U) := generated_by rectangle.

Definition measurable_map {W T} `{Sigma W} `{Sigma T} (X : W -> T) : Prop :=
  forall A, event A -> event (fun w => A (X w)).

(* No sigma-algebra on functions makes application measurable. So a type says instead which of its families
   X w are random: those that depend measurably on a parameter w. A value is measurable if it is random
   as a constant. *)
Class Measured (T : Type) := {
  random : forall {W} `{Sigma W}, (W -> T) -> Prop;
  random_after {V W} `{Sigma V} `{Sigma W} (X : W -> T) (h : V -> W) :
    random X -> measurable_map h -> random (fun v => X (h v)) }.
Definition measurable {T} `{Measured T} (a : T) : Prop := forall W (on_W : Sigma W), random (fun _ : W => a).

(* With a sigma-algebra, random means what it always does, and so every value is measurable. *)
#[export, refine] Instance measured_sigma {T} `{Sigma T} : Measured T := { random W _ X := measurable_map X }.
Proof. intros V W ? ? X h HX Hh A HA. exact (Hh _ (HX A HA)). Defined.

(* A random function gives a random value at a random argument, which may depend on a finer parameter. *)
#[export, refine] Instance measured_function {A B} `{Measured A} `{Measured B} : Measured (A -> B) := {
  random W _ F := forall V (on_V : Sigma V) (h : V -> W) (X : V -> A),
    measurable_map h -> random X -> random (fun v => F (h v) (X v)) }.
Proof.
  intros V W ? ? F h HF Hh U ? g X Hg. apply (HF U _ (fun u => h (g u))). exact (random_after h g Hh Hg).
Defined.

(* Events that shrink to nothing have chances that fall to 0. *)
Definition countably_additive {T} `{Sigma T} (D : Law T) : Prop :=
  forall A : nat -> T -> Prop, (forall n, event (A n)) ->
  (forall n x, A (S n) x -> A n x) -> (forall x, ~ forall n, A n x) -> Un_cv (fun n => P D (A n)) 0.

(* D is the law of a random X under a probability measure M. If T has a sigma-algebra, take M = D. *)
Inductive distribution {T} `{Measured T} (D : Law T) : Prop :=
  law_of W (on_W : Sigma W) (M : Law W) (X : W -> T) :
    countably_additive M -> random X -> (forall w, draws M w -> draws D (X w)) ->
    (forall f, bounded D f -> E D f = E M (fun w => f (X w))) -> distribution D.

(* A random law is a Markov kernel. Its last condition speaks of unbounded functions too, whose means a Law
   leaves open. Lebesgue's integral meets it, as Extension.v proves. *)
#[export, refine] Instance measured_law {T} `{Measured T} : Measured (Law T) := {
  random W _ D :=
    (forall w, distribution (D w)) /\ (forall w x, draws (D w) x -> measurable x) /\
    forall V (on_V : Sigma V) (h : V -> W) (f : V -> T -> R),
      measurable_map h -> random f -> random (fun v => E (D (h v)) (f v)) }.
Proof.
  intros V W ? ? D h (Hlaw & Hdraws & Hmeans) Hh. split; [auto | split; [eauto | ]].
  intros U ? g f Hg. apply (Hmeans U _ (fun u => h (g u))). exact (random_after h g Hh Hg).
Defined.
