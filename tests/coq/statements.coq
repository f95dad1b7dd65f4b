(* Two of the paper's claims, stated without the generator. Each must follow at once from the generated one. *)
From Halfspaces Require Import Language.
From Claims Require lemma_10 theorem_7.

Definition errs (u v x : vector) := dot v x * dot u x < 0.

Theorem lemma_10 d u v theta s : whole d -> d >= 2 -> on_sphere d u -> on_sphere d v ->
  dot u v = cos theta -> 0 < theta <= PI / 2 -> s >= 1 / 4 * sin theta / sqrt d ->
  P (sphere d) (fun x => Rabs (dot v x) <= s /\ errs u v x) / P (sphere d) (errs u v) >= 1 / 32.
Proof. apply (proj1 lemma_10.claim). Qed.

Definition modified_perceptron d u : Process vector (vector * R) := {|
  law := sphere d;
  first x := (scale (If (dot u x >= 0) 1 (-1)) x, 0);
  next := fun '(v, mistakes) x =>
    (If (errs u v x) (add v (scale (-1) (scale (2 * dot v x) x))) v, mistakes + indicator (errs u v x)) |}.

Theorem theorem_7 d u epsilon delta : whole d -> d >= 2 -> on_sphere d u ->
  0 < epsilon < 1 / 2 -> 0 < delta < 1 ->
  let enough := d / (1 / 150) * ln (1 / (4 * epsilon ** 2 * delta)) in
  ever (modified_perceptron d u) (fun '(v, mistakes) => mistakes >= enough /\ acos (dot u v) / PI > epsilon)
  <= delta.
Proof. exact (proj1 theorem_7.claim d delta epsilon u). Qed.
