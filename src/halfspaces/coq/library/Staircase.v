(* A lower bound on a mean that Coq can compute with exact fractions: the area of a staircase that lies
   under the function. The function need not be measurable. *)
From Coq Require Import QArith Qround Qreals.
From Halfspaces Require Import NamedLaws.
Open Scope R_scope.

(* Rounding to 30 binary places keeps the fractions short. *)
Definition round_down (x : Q) : Q := Qfloor (x * inject_Z (2 ^ 30)) # 2 ^ 30.

Lemma round_down_le x : Q2R (round_down x) <= Q2R x.
Proof.
  apply Qle_Rle. unfold round_down. rewrite Qmake_Qdiv.
  apply Qle_shift_div_r; [reflexivity | apply Qfloor_le].
Qed.

(* The top and the area of the first n steps. A step that is no higher than those before it is left out. *)
Fixpoint staircase (height width : nat -> Q) (n : nat) : Q * Q :=
  match n with
  | O => (0, 0)%Q
  | S k =>
      let (top, area) := staircase height width k in
      let next := height k in
      if Qlt_le_dec top next then (next, round_down (area + (next - top) * width k)) else (top, area)
  end.

Section UnderAFunction.
  Context {T : Type} (D : Law T) (f : T -> R).
  Hypothesis f_between : forall x, 0 <= f x <= 1.

  Lemma bounded_cut top : bounded D (fun x => Rmin (f x) top).
  Proof.
    exists (1 + Rabs top). intros x _. specialize (f_between x).
    unfold Rmin. destruct Rle_dec; split_Rabs; lra.
  Qed.

  Lemma one_step top next : top < next ->
    E D (fun x => Rmin (f x) top) + (next - top) * P D (fun x => next <= f x)
    <= E D (fun x => Rmin (f x) next).
  Proof.
    intros higher.
    apply (average_le (mean_plus (mean_E (bounded_cut top)) (mean_left _ (mean_E (bounded_indicator D _))))
                      (mean_E (bounded_cut next))).
    intros x _. unfold indicator, If, Rmin.
    destruct ClassicalDedekindReals.sig_not_dec, (Rle_dec (f x) top), (Rle_dec (f x) next); lra.
  Qed.

  Theorem staircase_le_mean height width n c : 0 <= c ->
    (forall k, (k < n)%nat -> c * Q2R (width k) <= P D (fun x => Q2R (height k) <= f x)) ->
    c * Q2R (snd (staircase height width n)) <= E D f.
  Proof.
    intros Hc under. apply Rle_trans with (E D (fun x => Rmin (f x) (Q2R (fst (staircase height width n))))).
    - induction n as [| n IH]; cbn [staircase].
      + cbn [fst snd]. rewrite RMicromega.Q2R_0, Rmult_0_r. apply mean_between.
        intros x. specialize (f_between x). rewrite Rmin_right; lra.
      + specialize (IH ltac:(auto)). specialize (under n ltac:(auto)).
        destruct (staircase height width n) as [top area].
        destruct Qlt_le_dec as [higher%Qlt_Rlt | _]; cbn [fst snd] in *; [| exact IH].
        eapply Rle_trans; [apply Rmult_le_compat_l, round_down_le; exact Hc |].
        rewrite Q2R_plus, Q2R_mult, Q2R_minus. pose proof (one_step _ _ higher). nra.
    - assert (Hf : bounded D f).
      { exists 1. intros x _. rewrite Rabs_pos_eq; apply f_between. }
      apply (average_le (mean_E (bounded_cut _)) (mean_E Hf)). intros x _. apply Rmin_l.
  Qed.
End UnderAFunction.
