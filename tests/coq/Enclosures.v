(* Examples for Enclose.enclose: bounds that it proves, and false ones that it refuses. *)
From Halfspaces Require Import Numbers.
From Halfspaces Require Enclose.

Local Ltac both := split; Enclose.enclose.
Local Ltac refused bound := assert_fails (assert bound by Enclose.enclose).

(** * Each operation *)

Goal 3141592 / 1000000 <= PI <= 3141593 / 1000000. Proof. both. Qed.
Goal 693147 / 1000000 <= ln 2 <= 173287 / 250000. Proof. both. Qed.
Goal 548811 / 1000000 <= exp (-3 / 5) <= 548812 / 1000000. Proof. both. Qed.
Goal 1772453 / 1000000 <= sqrt PI <= 1772454 / 1000000. Proof. both. Qed.
Goal -506366 / 1000000 <= sin 100 <= -506365 / 1000000. Proof. both. Qed.
Goal -416147 / 1000000 <= cos (-2) <= -416146 / 1000000. Proof. both. Qed.
Goal -1471128 / 1000000 <= atan (-10) <= -1471127 / 1000000. Proof. both. Qed.
Goal -7062514 / 1000000 <= / (3 + -1 * PI) <= -7062513 / 1000000. Proof. both. Qed.
Goal 141592 / 1000000 <= Rabs (3 + -1 * PI) <= 141593 / 1000000. Proof. both. Qed.
Goal 1259921 / 1000000 <= power 2 (1 / 3) <= 1259922 / 1000000. Proof. both. Qed.
Goal -31006277 / 1000000 <= power (-1 * PI) 3 <= -31006276 / 1000000. Proof. both. Qed.

Definition term_1 := ln 2.
Definition term_2 := / term_1.
Goal 288539 / 200000 <= term_2. Proof. exact (ltac:(Enclose.enclose) : 288539 / 200000 <= term_2). Qed.

(** * Bounds that are met exactly *)

Goal 2 <= sqrt 4 <= 2. Proof. both. Qed.
Goal 1 / 2 <= sqrt (1 / 4) <= 1 / 2. Proof. both. Qed.
Goal 1 <= exp 0 + ln 1 <= 1. Proof. both. Qed.
Goal 1 <= cos 0 + sin 0 + atan 0 <= 1. Proof. both. Qed.
Goal 1 <= power 1 PI * power 0 0 <= 1. Proof. both. Qed.
Goal 0 <= power 0 PI <= 0. Proof. both. Qed.
Goal 8 <= power 4 (3 / 2) <= 8. Proof. both. Qed.
Goal 4 <= power 2 100 * power 2 (-98) <= 4. Proof. both. Qed.

(** * Many digits, and huge and tiny parts *)

Goal 485165195409790 / 1000000 <= exp 20 <= 485165195409791 / 1000000. Proof. both. Qed.
Goal 0 <= PI * power 10 27 + -3141592653589793238462643383 <= 1. Proof. both. Qed.
Goal 0 <= exp (-1000) <= 1 / 1000000. Proof. both. Qed.
Goal 0 <= exp (-1 * power 10 30) <= 1 / 1000000. Proof. both. Qed.
Goal 0 <= / exp 1000 <= 1 / 1000000. Proof. both. Qed.
Goal 999999 / 1000000 <= sqrt (power 10 (-80)) * power 10 40 <= 1000001 / 1000000. Proof. both. Qed.
Goal 2718281 / 1000000 <= power (1 + power 10 (-30)) (power 10 30) <= 2718282 / 1000000. Proof. both. Qed.

(** * False bounds, and terms that are not constants *)

Goal R -> True.
Proof.
  intro x. refused (x <= x + 1).
  refused (693148 / 1000000 <= ln 2). refused (ln 2 <= 693147 / 1000000).
  refused (PI <= 3141592 / 1000000). refused (1 / 1000000 <= exp (-1000)).
  refused (sqrt 4 <= 1999999 / 1000000). refused (0 <= power (-2) 3).
  refused (1 <= / 0). refused (ln 0 <= -1). refused (1 <= power (-4) (1 / 2)).
  exact I.
Qed.
