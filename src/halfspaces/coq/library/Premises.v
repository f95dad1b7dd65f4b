(* All that is taken without proof: that two uniform laws exist, and six facts about the one on the sphere. *)
From Halfspaces Require Export Measurable.

(* The uniform law on [0, 1]. Model.v builds one from Lebesgue measure. *)
Axiom unit_interval : Law R.
Axiom unit_interval_exists :
  measurable unit_interval /\ (forall z, draws unit_interval z <-> 0 <= z <= 1) /\
  forall a, 0 <= a <= 1 -> P unit_interval (fun z => z < a) = a.

Definition uniform (a b : R) : Law R := image (fun z => a + (b - a) * z) unit_interval.
Definition in_interval (a b z : R) : Prop := a <= z /\ z <= b /\ a < b.

(* The law of r in [0, 1] with P[r^2 >= t] = (1 - t)^((d - 2)/2). *)
Definition radius (d : R) : Law R :=
  image (fun z => If (d <= 2) 1 (sqrt (1 - z ** (2 / (d - 2))))) unit_interval.
Definition in_radius (d r : R) : Prop := d >= 2 /\ If (d = 2) 1 0 <= r /\ r <= 1.

(* The uniform law on the unit sphere in d dimensions. *)
Axiom sphere : R -> Law vector.
Axiom sphere_exists : forall d,
  measurable (sphere d) /\ (forall x, draws (sphere d) x -> dot x x = 1) /\
  (whole d -> d >= 1 -> forall x, draws (sphere d) x <-> on_sphere d x).

Axiom symmetry : forall a d (f : R -> R), whole d -> tame f -> measurable f ->
  d >= 1 -> on_sphere d a ->
  E (sphere d) (fun x => f (dot a x)) = E (sphere d) (fun x => f (- dot a x)).

Axiom coordinate : forall a d r, whole d ->
  d >= 1 -> on_sphere d a -> 0 < r < 1 ->
  P (sphere d) (fun x => Rabs (dot a x) <= r) =
    If (d = 1) 0 (If (d = 2) (2 * asin r / PI)
      (2 * Gamma (d / 2) / (sqrt PI * Gamma ((d - 1) / 2)) * r
         * E (uniform 0 r) (fun z => (1 - z ** 2) ** ((d - 3) / 2)))).

Axiom thin_slices : forall a d r, whole d ->
  d >= 2 -> on_sphere d a ->
  P (sphere d) (fun x => dot a x = r) = 0.

Axiom slices : forall a b d (f : R -> R -> R), whole d -> tame f -> measurable f ->
  d >= 2 -> on_sphere d a -> on_sphere d b -> dot a b = 0 ->
  E (sphere d) (fun x => f (dot a x) (dot b x)) =
  E (sphere d) (fun x => E (sphere (d - 1)) (fun z => f (dot a x) (sqrt (1 - dot a x ** 2) * dot e_1 z))).

Axiom random_hyperplane : forall a b d theta, whole d ->
  d >= 2 -> on_sphere d a -> on_sphere d b -> 0 <= theta <= PI -> dot a b = cos theta ->
  P (sphere d) (fun x => dot a x * dot b x < 0) = theta / PI.

Axiom projection : forall a b d (f : R -> R -> R) theta, whole d -> tame f -> measurable f ->
  d >= 2 -> on_sphere d a -> on_sphere d b -> 0 <= theta <= PI -> dot a b = cos theta ->
  E (sphere d) (fun x => f (dot a x) (dot b x)) =
  E (uniform 0 (2 * PI)) (fun phi => E (radius d) (fun r => f (r * cos phi) (r * cos (phi - theta)))).
