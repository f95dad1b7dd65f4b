(* What Model.v shows to have a model is just what Premises.v assumes of the unit interval. *)
From Halfspaces Require Model.
From Halfspaces Require Import Premises.

Goal True.
Proof.
  let premise := type of unit_interval_exists in
  match eval pattern unit_interval in premise with
  | ?of_a_law _ => pose proof (Model.unit_interval_has_a_model : ex of_a_law)
  end.
  exact I.
Qed.
