(* Examples for show_bounded: what it proves, from which hypotheses, and what it refuses. *)
From Halfspaces Require Import ShowBounded.

Local Ltac refused := intros; assert_fails show_bounded.

(** * Operations on numbers and vectors *)

Goal forall a b, bounded (uniform a b) (fun z => Rabs (z * z + -1 * exp z) + sqrt (ceil z) + Rmax z (/ a)).
Proof. intros. show_bounded. Qed.

Goal forall d u, bounded (sphere d) (fun x => dot (add u (scale (dot u x) x)) (If (dot u x < 0) x e_1)).
Proof. intros. show_bounded. Qed.

Goal forall d, bounded (radius d) (fun r => asin r + acos r + Rmin r (ln d)).
Proof. intros. show_bounded. Qed.

Goal bounded (uniform 0 1) (fun z => / z). Proof. refused. Abort.
Goal bounded (uniform 0 1) (fun z => 1 + ln z). Proof. refused. Abort.
Goal forall d, bounded (sphere d) (fun x => dimension x). Proof. refused. Abort.

(* These ask nothing of what is inside, nor of the law. *)
Goal forall (D : Law R) (p : R -> Process R R), bounded D (fun z =>
  sin (/ z) + cos (ln z) + sinc (/ z) + atan (/ z) + erf (/ z) + If (/ z < 1) 1 0
  + Rmin 1 (Rmax 0 (ln z)) + ever (p z) (fun s => s < / z)).
Proof. intros. show_bounded. Qed.

Goal forall D : Law R, bounded D (fun z => z). Proof. refused. Abort.
Goal bounded (uniform 0 1) (fun z => Rmin 1 (ln z)). Proof. refused. Abort.

(** * Powers *)

Goal forall d, 0 <= (d + -3) * / 2 -> bounded (uniform 0 1) (fun z => (1 + -1 * z ** 2) ** ((d + -3) * / 2)).
Proof. intros. show_bounded. Qed.

Goal forall a, bounded (uniform 0 1) (fun z => z ** (1 / 2) + a ** z + If (z < a) 2 (/ a) ** z).
Proof. intros. show_bounded. Qed.

Goal forall n, (forall k, in_range 0 n k -> 0 <= k /\ forall j, in_range 0 k j -> 0 <= j) ->
  bounded (uniform 0 1) (fun z => sum 0 n (fun k => z ** k + sum 0 k (fun j => z ** j))).
Proof. intros. show_bounded. Qed.

Goal forall a, bounded (uniform 0 1) (fun z => z ** a). Proof. refused. Abort.
Goal bounded (uniform 0 1) (fun z => z ** -1). Proof. refused. Abort.
Goal bounded (uniform 0 1) (fun z => z ** (z + -1)). Proof. refused. Abort.

(** * Sums and ranges *)

Goal forall n, bounded (uniform 0 1) (fun z => sum 0 n (fun k => z * / k) + sum 0 (ceil z) (fun k => k * z)).
Proof. intros. show_bounded. Qed.

Goal forall n (f : R -> R), bounded (range 0 n) (fun k => / f k).
Proof. intros. show_bounded. Qed.

Goal forall n, bounded (joint (range 0 n) (fun k => uniform 0 (/ k))) (fun p => ln (fst p) * snd p).
Proof. intros. show_bounded. Qed.

Goal bounded (uniform 0 9) (fun z => E (range 0 (ceil z)) (fun k => k + E (uniform k z) (fun y => y))).
Proof. show_bounded. Qed.

Goal bounded (uniform 0 1) (fun z => sum 0 (ceil (/ z)) (fun _ => 1)). Proof. refused. Abort.

(** * Unknown functions and laws *)

Section Unknowns.
Context {Point : Type} `{Inhabited Point} `{Sized Point}.
Variables (D Q : Law Point) (A : Point -> Prop) (f : Point -> R) (K : Point -> Point -> R).

(* The variable decides only conditions. *)
Goal forall rho n (g : R -> R) (h : Prop -> R), bounded D (fun x =>
  rho ** (n + -1 * If (A x) 1 0) + / If (A x) rho n + g (If (f x < 0) 1 0) + h (A x)).
Proof. intros. show_bounded. Qed.

Goal tame D -> tame f -> bounded D f.
Proof. intros. show_bounded. Qed.

Goal tame D -> bounded D (fun x => f x). Proof. refused. Abort.
Goal tame f -> bounded D (fun x => f x). Proof. refused. Abort.

(* Nothing is asked of a point that stays put, or of a law whose draw the bound does not depend on. *)
Goal forall x, tame Q -> tame K -> bounded Q (fun z => K x z * f x).
Proof. intros. show_bounded. Qed.

Goal tame D -> tame f -> bounded D (fun x => E Q (fun z => f x * If (K x z < 0) 1 0)).
Proof. intros. show_bounded. Qed.

Goal forall (w : R -> vector -> Prop -> vector) d, tame w ->
  bounded (joint (sphere d) (fun x => joint (uniform 0 (dot x x)) (fun _ => D)))
    (fun p => (fun x c z => dot x (w c x (A z))) (fst p) (fst (snd p)) (snd (snd p))).
Proof. intros. show_bounded. Qed.

Goal forall m, tame Q -> tame f -> bounded (sample Q m) (fun S => exp (m * E S (fun z => f z))).
Proof. intros. show_bounded. Qed.

Goal forall m, tame f -> bounded (sample Q m) (fun S => E S (fun z => f z)). Proof. refused. Abort.

Goal forall m, tame D -> tame Q -> tame K ->
  bounded (joint (sample Q m) (fun S => joint D (fun _ => S))) (fun p => K (fst (snd p)) (snd (snd p))).
Proof. intros. show_bounded. Qed.

Goal forall m S, draws (sample Q m) S -> bounded S (fun z => / f z) /\ tame S.
Proof. split; show_bounded. Qed.

(** * Tame values *)

Goal tame K -> tame f -> tame (fun x S => Rmax 0 (E S (fun z => f x + -1 * K x z))).
Proof. intros. show_bounded. Qed.

Goal forall c x, tame f -> tame K -> tame (If c f (fun z => K x z)) /\ tame (K x) /\ tame A.
Proof. intros. split; [|split]; show_bounded. Qed.

Goal forall d m, tame Q -> tame (sample Q m) /\ tame (sphere d) /\ tame (range 0 m) /\ tame (uniform 0 (/ d)).
Proof. intros. split; [|split; [|split]]; show_bounded. Qed.

Goal tame (some : Law Point) /\ tame (some : Point -> R -> vector).
Proof. split; show_bounded. Qed.

(* A name that is known to be tame is not unfolded. *)
Goal forall g : R -> R, let h a := / g a in tame h -> tame (fun a => h (a + 1)).
Proof. intros. show_bounded. Qed.

Goal tame (fun a b : R => a * / b). Proof. refused. Abort.
Goal tame (sample Q 1). Proof. refused. Abort.

(* If all points count as small, then every law of them is tame, and only a function bounded outright is. *)
Goal @tame _ (@sized_law _ (@sized_bounds _ (all_small Point))) D.
Proof. show_bounded. Qed.

Goal @tame _ (@sized_function R R (@sized_bounds _ (all_small R)) _) (fun a => If (a < 0) 1 0).
Proof. show_bounded. Qed.

Goal @tame _ (@sized_function R R (@sized_bounds _ (all_small R)) _) (fun a => a). Proof. refused. Abort.

(** * Named terms: the potential of Winnow after one step *)

Variables (S : Law Point) (J r : R) (F : R -> Point -> Point -> R).

Definition each (g : R -> Point -> R) := E S (fun z => E (range 0 J) (fun k => g k z)).
Definition total theta := each (fun k z => (exp (theta k z) + exp (-1 * theta k z)) * / 2).
Definition vote theta x := each (fun k z => exp (theta k z) * F k x z) * / total theta.
Definition step theta x := r * f x * If (f x * vote theta x <= 1) 1 0.
Definition moved theta x k z := theta k z + step theta x * F k x z.
Definition positive_log a := Rmax 0 (ln a).
Definition mistake x := If (A x) 1 0.

Goal forall theta, tame D -> tame S -> tame f -> tame F -> tame theta -> bounded D (fun x =>
  exp (Rmin (total (moved theta x)) (positive_log (total (moved theta x))) + vote theta x + ln (mistake x))).
Proof. intros. show_bounded. Qed.

Goal forall theta x, tame F -> tame theta -> tame (moved theta x).
Proof. intros. show_bounded. Qed.
End Unknowns.
