(* Bounds on constants such as ln 2, by the Interval library. It is slow to load, so this file stands apart. *)
From Interval Require Import Tactic.
From Halfspaces Require Import Numbers.

Lemma positive_power a b : 0 < a -> power a b = exp (b * ln a).
Proof. intro positive. unfold power. now rewrite If_true. Qed.

Ltac enclose := repeat (rewrite positive_power by interval); interval with (i_prec 80).
