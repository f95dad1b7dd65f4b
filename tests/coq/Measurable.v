(* What `show_measurable` proves, and what it refuses. *)
From Halfspaces Require Import ShowMeasurable.

Section Numbers.
Variables (a b d : R) (u : vector) (f : R -> R) (g : R -> R -> R).

Goal measurable (fun t => If (a < t /\ ~ t = b \/ (t <= 0 <-> False)) 1 0).
Proof. show_measurable. Qed.

Goal measurable (fun s t => Rmax (Rabs s) (Rmin (ceil t) (/ t)) + sqrt s * exp (ln t) ** (s + -1 * PI)).
Proof. show_measurable. Qed.

Goal measurable (fun t => sin (cos (asin (acos (atan (erf (sinc (Gamma (lgamma t))))))))).
Proof. show_measurable. Qed.

Goal measurable (fun x t => dot (add (scale t x) u) (If (t < 0) e_1 x) + dimension x).
Proof. show_measurable. Qed.

Goal measurable (fun t => sum 0 (ceil t) (fun k => k * t)).
Proof. show_measurable. Qed.

Goal measurable (fun t => (forall k, in_range 0 t k -> k < t) /\ forall k, whole k -> t <= k -> whole t).
Proof. show_measurable. Qed.

Goal measurable f -> measurable g -> measurable (fun s t => g (f s) (a * s + b * t)).
Proof. intros. show_measurable. Qed.

Goal measurable f -> measurable (If (a < b) f (fun t => t * t)).
Proof. intros. show_measurable. Qed.

Goal measurable f -> measurable g -> measurable (fun t => If (t < b) f (g t) t).
Proof. intros. show_measurable. Qed.

Goal measurable g -> measurable (fun s => E (sphere (d + -1)) (fun z => g s (dot e_1 z))).
Proof. intros. show_measurable. Qed.

(* An inner mean need not be bounded, and its law may vary. *)
Goal measurable (fun t =>
  E (uniform 0 t) (fun z => E (radius t) (fun r => E (range 0 t) (fun k => z * / r + k)))).
Proof. show_measurable. Qed.

(* A constant is measurable whatever it is made of. *)
Goal measurable (fun t => t * f a + If (forall s, f s < 0) t 0).
Proof. show_measurable. Qed.

Goal measurable (fun t => f t).
Proof. Fail show_measurable. Abort.

Goal measurable g -> measurable (fun t => forall s, g s t < 0).
Proof. intros. Fail show_measurable. Abort.

Goal measurable (fun t => E (sphere t) (fun x => dot x u)).
Proof. Fail show_measurable. Abort.
End Numbers.

Section Points.
Context {Point : Type} `{Sized Point} `{Sigma Point}.
Variables (D : Law Point) (K : Point -> Point -> R) (A : Point -> Prop) (phi : Point -> vector) (m : R).

Goal measurable D -> measurable (sample D m).
Proof. intros. show_measurable. Qed.

Goal forall S, measurable D -> draws (sample D m) S -> measurable S.
Proof. intros. show_measurable. Qed.

Goal forall x, measurable K -> measurable (fun z => K x z).
Proof. intros. show_measurable. Qed.

Goal measurable A -> measurable phi -> measurable (fun x z => A x /\ 0 <= dot (phi x) (phi z)).
Proof. intros. show_measurable. Qed.

Goal measurable (draws D) -> measurable (fun x => If (draws D x) 1 0).
Proof. intros. show_measurable. Qed.

Definition score (x : Point) (S : Law Point) : R := E S (fun z => If (A z) 1 0 * K x z).
Definition short (x : Point) (S : Law Point) : R := If (score x S <= score x D) 1 0.

Goal tame D -> tame (sample D m) -> tame short -> measurable D -> measurable K -> measurable A ->
  E D (fun x => E (sample D m) (fun S => short x S)) = E (sample D m) (fun S => E D (fun x => short x S)).
Proof. intros. apply fubini; trivial; show_measurable. Qed.

(* A step of a process whose state is a function. *)
Goal forall (theta : R -> Point -> R) (sum_so_far : Point -> R),
  measurable D -> measurable K -> measurable theta -> measurable sum_so_far ->
  measurable (fun w => sum_so_far w + E D (fun z => E (range 0 m) (fun k => exp (theta k z) * K w z))).
Proof. intros. show_measurable. Qed.

Goal measurable K -> measurable (fun x => E D (fun z => K x z)).
Proof. intros. Fail show_measurable. Abort.
End Points.
