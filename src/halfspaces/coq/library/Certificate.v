(* Checks a certificate that some formulas of real arithmetic cannot all hold. The search that finds it
   (halfspaces.coq.search) is not trusted: Coq runs [check], and [sound] turns its answer into a proof. *)
From Coq Require Import Reals Lra Psatz Classical List QArith Qreals EnvRing.

Module Arithmetic.
Local Open Scope R_scope.

(** * Formulas, and what they mean *)

Inductive expr := Var (i : positive) | Int (z : Z) | Ratio (p : Z) (q : positive)
  | Add (a b : expr) | Mul (a b : expr).

Inductive formula := Atom (i : positive) | Top | Bottom | Lt (a b : expr) | Le (a b : expr) | Eq (a b : expr)
  | Not (f : formula) | And (f g : formula) | Or (f g : formula) | Implies (f g : formula)
  | Iff (f g : formula).

Inductive formulas := Done | Given (f : formula) (rest : formulas).

(* The values of variables and atoms, each found by the binary digits of its index. *)
Inductive numbers := NoNumber | Number (x : R) (even odd : numbers).
Inductive truths := NoTruth | Truth (A : Prop) (even odd : truths).

Fixpoint number (xs : numbers) (i : positive) : R :=
  match xs with
  | NoNumber => 0
  | Number x even odd => match i with xH => x | xO j => number even j | xI j => number odd j end
  end.

Fixpoint truth (ts : truths) (i : positive) : Prop :=
  match ts with
  | NoTruth => True
  | Truth A even odd => match i with xH => A | xO j => truth even j | xI j => truth odd j end
  end.

Fixpoint value (xs : numbers) (e : expr) : R :=
  match e with
  | Var i => number xs i
  | Int z => IZR z
  | Ratio p q => IZR p / IZR (Zpos q)
  | Add a b => value xs a + value xs b
  | Mul a b => value xs a * value xs b
  end.

Fixpoint holds (xs : numbers) (ts : truths) (f : formula) : Prop :=
  match f with
  | Atom i => truth ts i
  | Top => True
  | Bottom => False
  | Lt a b => value xs a < value xs b
  | Le a b => value xs a <= value xs b
  | Eq a b => value xs a = value xs b
  | Not f => ~ holds xs ts f
  | And f g => holds xs ts f /\ holds xs ts g
  | Or f g => holds xs ts f \/ holds xs ts g
  | Implies f g => holds xs ts f -> holds xs ts g
  | Iff f g => holds xs ts f <-> holds xs ts g
  end.

Fixpoint contradictory (xs : numbers) (ts : truths) (fs : formulas) : Prop :=
  match fs with Done => False | Given f rest => holds xs ts f -> contradictory xs ts rest end.

(** * Polynomials: those of micromega, with coefficients kept in lowest terms *)

Definition polynomial := Pol Q.
Definition qadd (a b : Q) := Qred (a + b).
Definition qmul (a b : Q) := Qred (a * b).
Definition plus : polynomial -> polynomial -> polynomial := Padd 0%Q qadd Qeq_bool.
Definition times : polynomial -> polynomial -> polynomial := Pmul 0%Q 1%Q qadd qmul Qeq_bool.
Definition minus (p q : polynomial) := plus p (Popp Qopp q).
Definition same : polynomial -> polynomial -> bool := Peq Qeq_bool.

Fixpoint expand (e : expr) : polynomial :=
  match e with
  | Var i => mk_X 0%Q 1%Q i
  | Int z => Pc (z # 1)
  | Ratio p q => Pc (p # q)
  | Add a b => plus (expand a) (expand b)
  | Mul a b => times (expand a) (expand b)
  end.

(** * Facts: formulas with negation pushed inwards, which speak of the signs of polynomials *)

Inductive sign := Zero | Positive | Nonnegative | Unknown.
Inductive fact := Signed (p : polynomial) (s : sign) | Decided (i : positive) (b : bool)
  | Both (f g : fact) | Either (f g : fact).

Definition gap (a b : expr) := Signed (minus (expand b) (expand a)).

(* The fact that [f] is true, or that it is false. *)
Fixpoint normal (yes : bool) (f : formula) : fact :=
  match f with
  | Atom i => Decided i yes
  | Top => Signed (Pc 0%Q) (if yes then Zero else Positive)
  | Bottom => Signed (Pc 0%Q) (if yes then Positive else Zero)
  | Lt a b => if yes then gap a b Positive else gap b a Nonnegative
  | Le a b => if yes then gap a b Nonnegative else gap b a Positive
  | Eq a b => if yes then gap a b Zero else Either (gap a b Positive) (gap b a Positive)
  | Not f => normal (negb yes) f
  | And f g => (if yes then Both else Either) (normal yes f) (normal yes g)
  | Or f g => (if yes then Either else Both) (normal yes f) (normal yes g)
  | Implies f g => (if yes then Either else Both) (normal (negb yes) f) (normal yes g)
  | Iff f g => Either (Both (normal true f) (normal yes g)) (Both (normal false f) (normal (negb yes) g))
  end.

(* What is known is a list of facts, the newest first. *)
Fixpoint assume (f : fact) (known : list fact) : list fact :=
  match f with Both f g => assume g (assume f known) | _ => f :: known end.

Definition recall (known : list fact) (i : N) : fact := nth (N.to_nat i) known (Signed (Pc 0%Q) Unknown).

(** * Certificates *)

(* Why a polynomial has a sign. *)
Inductive reason :=
  | Known (i : N)
  | Plain (e : expr) (* of unknown sign, unless it is a positive constant *)
  | Square (e : expr)
  | Sum (r s : reason)
  | Product (r s : reason)
  | Quotient (e : expr) (r s : reason) (* r is e times s, which is positive *)
  | Squeeze (r s : reason). (* r and s are opposite, and neither is negative *)

Inductive certificate :=
  | Absurd (r : reason) (* a constant that does not have its sign *)
  | Clash (i j : N) (* an atom and its negation *)
  | Derive (r : reason) (next : certificate)
  | Split (i : N) (left right : certificate) (* the sides of a disjunction *)
  | Cases (e : expr) (positive otherwise : certificate).

Definition sign_of_sum (s t : sign) : sign :=
  match s, t with
  | Unknown, _ | _, Unknown => Unknown
  | Positive, _ | _, Positive => Positive
  | Zero, Zero => Zero
  | _, _ => Nonnegative
  end.

Definition sign_of_product (s t : sign) : sign :=
  match s, t with
  | Zero, _ | _, Zero => Zero
  | Unknown, _ | _, Unknown => Unknown
  | Positive, Positive => Positive
  | _, _ => Nonnegative
  end.

Definition plain_sign (p : polynomial) : sign :=
  match p with Pc (Zpos _ # _) => Positive | _ => Unknown end.

Fixpoint conclude (known : list fact) (r : reason) : polynomial * sign :=
  match r with
  | Known i => match recall known i with Signed p s => (p, s) | _ => (Pc 0%Q, Unknown) end
  | Plain e => let p := expand e in (p, plain_sign p)
  | Square e => let p := expand e in (times p p, Nonnegative)
  | Sum r r' =>
      let (p, s) := conclude known r in let (q, t) := conclude known r' in (plus p q, sign_of_sum s t)
  | Product r r' =>
      let (p, s) := conclude known r in let (q, t) := conclude known r' in (times p q, sign_of_product s t)
  | Quotient e r r' =>
      let (p, s) := conclude known r in let (q, t) := conclude known r' in
      (expand e, match t, same p (times (expand e) q) with Positive, true => s | _, _ => Unknown end)
  | Squeeze r r' =>
      let (p, s) := conclude known r in let (q, t) := conclude known r' in
      (p, match s, t, same (plus p q) (Pc 0%Q) with
          | Nonnegative, Nonnegative, true => Zero
          | _, _, _ => s
          end)
  end.

Definition absurd (p : polynomial) (s : sign) : bool :=
  match p, s with
  | Pc (Zneg _ # _), (Zero | Positive | Nonnegative) | Pc (Z0 # _), Positive | Pc (Zpos _ # _), Zero => true
  | _, _ => false
  end.

Fixpoint refutes (known : list fact) (c : certificate) : bool :=
  match c with
  | Absurd r => let (p, s) := conclude known r in absurd p s
  | Clash i j =>
      match recall known i, recall known j with
      | Decided a true, Decided b false => Pos.eqb a b
      | _, _ => false
      end
  | Derive r next => let (p, s) := conclude known r in refutes (Signed p s :: known) next
  | Split i c c' =>
      match recall known i with
      | Either f g => refutes (assume f known) c && refutes (assume g known) c'
      | _ => false
      end
  | Cases e c c' =>
      refutes (gap (Int 0) e Positive :: known) c && refutes (gap e (Int 0) Nonnegative :: known) c'
  end.

Fixpoint check_from (known : list fact) (fs : formulas) (c : certificate) : bool :=
  match fs with
  | Done => refutes known c
  | Given f rest => check_from (assume (normal true f) known) rest c
  end.

Definition check := check_from nil.

(** * The checker is sound *)

Section Soundness.
Variables (xs : numbers) (ts : truths).

Definition at_point (p : polynomial) : R := Pphi Rplus Rmult Q2R (number xs) p.

Lemma coefficients : ring_morph 0 1 Rplus Rmult Rminus Ropp eq 0%Q 1%Q qadd qmul Qminus Qopp Qeq_bool Q2R.
Proof.
  constructor; intros; unfold qadd, qmul; rewrite ?(Qeq_eqR _ _ (Qred_correct _)).
  - unfold Q2R; simpl; lra.
  - unfold Q2R; simpl; lra.
  - apply Q2R_plus.
  - apply Q2R_minus.
  - apply Q2R_mult.
  - apply Q2R_opp.
  - now apply Qeq_eqR, Qeq_bool_eq.
Qed.

Let equality := Eqsth R.
Let operations := Eq_ext Rplus Rmult Ropp.
Let laws := Rth_ARth equality operations RTheory.

Lemma at_plus p q : at_point (plus p q) = at_point p + at_point q.
Proof. apply (Padd_ok equality operations laws coefficients). Qed.

Lemma at_times p q : at_point (times p q) = at_point p * at_point q.
Proof. apply (Pmul_ok equality operations laws coefficients). Qed.

Lemma at_minus p q : at_point (minus p q) = at_point p - at_point q.
Proof.
  unfold minus, Rminus. rewrite at_plus. f_equal. apply (Popp_ok equality operations laws coefficients).
Qed.

Lemma at_same p q : same p q = true -> at_point p = at_point q.
Proof. intro H. now apply (Peq_ok equality operations coefficients). Qed.

Lemma at_integer z : at_point (Pc (z # 1)) = IZR z.
Proof. unfold at_point, Pphi, Q2R; simpl; lra. Qed.

Lemma at_expand e : at_point (expand e) = value xs e.
Proof.
  induction e; cbn [expand value].
  - symmetry. apply (mkX_ok equality operations laws coefficients).
  - apply at_integer.
  - reflexivity.
  - rewrite at_plus. congruence.
  - rewrite at_times. congruence.
Qed.

Definition has (s : sign) (x : R) : Prop :=
  match s with Zero => x = 0 | Positive => 0 < x | Nonnegative => 0 <= x | Unknown => True end.

Fixpoint true_fact (f : fact) : Prop :=
  match f with
  | Signed p s => has s (at_point p)
  | Decided i b => if b then truth ts i else ~ truth ts i
  | Both f g => true_fact f /\ true_fact g
  | Either f g => true_fact f \/ true_fact g
  end.

Lemma normal_true f :
  (holds xs ts f -> true_fact (normal true f)) /\ (~ holds xs ts f -> true_fact (normal false f)).
Proof.
  induction f; cbn [holds normal gap true_fact has negb]; rewrite ?at_minus, ?at_expand, ?at_integer.
  1, 7: destruct (classic (truth ts i)) || destruct (classic (holds xs ts f)); tauto.
  1-5: split; intros; (lra || tauto).
  all: destruct (classic (holds xs ts f1)); tauto.
Qed.

Lemma assume_true f :
  forall known, true_fact f -> Forall true_fact known -> Forall true_fact (assume f known).
Proof. induction f; intros known H Hknown; cbn [assume]; auto. destruct H; auto. Qed.

Lemma recall_true known i : Forall true_fact known -> true_fact (recall known i).
Proof. unfold recall. intro H. generalize (N.to_nat i). induction H; intros [|n]; simpl; auto. Qed.

Lemma sign_of_constant z q :
  match z with Z0 => Q2R (z # q) = 0 | Zpos _ => 0 < Q2R (z # q) | Zneg _ => Q2R (z # q) < 0 end.
Proof.
  rewrite <- RMicromega.Q2R_0. destruct z; [apply Qeq_eqR | apply Qlt_Rlt | apply Qlt_Rlt]; reflexivity.
Qed.

Lemma plain_true p : has (plain_sign p) (at_point p).
Proof. destruct p as [[[|n|n] q]| |]; try exact I. apply (sign_of_constant (Zpos n)). Qed.

Lemma absurd_false p s : absurd p s = true -> ~ has s (at_point p).
Proof.
  destruct p as [[z q]| |]; try discriminate. pose proof (sign_of_constant z q).
  change (at_point _) with (Q2R (z # q)). destruct z, s; try discriminate; cbn [has]; lra.
Qed.

Lemma conclude_true known r :
  Forall true_fact known -> let (p, s) := conclude known r in has s (at_point p).
Proof.
  intro Hknown. induction r; cbn [conclude].
  4-7: destruct (conclude known r1) as [p s], (conclude known r2) as [q t].
  - pose proof (recall_true known i Hknown). now destruct (recall known i).
  - apply plain_true.
  - rewrite at_times. apply Rle_0_sqr.
  - rewrite at_plus. destruct s, t; simpl in *; lra.
  - rewrite at_times. destruct s, t; simpl in *; trivial; nra.
  - destruct t; try exact I. destruct (same _ _) eqn:H; try exact I.
    apply at_same in H. rewrite at_times in H. destruct s; simpl in *; trivial; nra.
  - destruct s, t; trivial. destruct (same _ _) eqn:H; trivial.
    apply at_same in H. rewrite at_plus, at_integer in H. simpl in *; lra.
Qed.

Lemma refutes_false c : forall known, Forall true_fact known -> refutes known c = true -> False.
Proof.
  induction c; intros known Hknown; cbn [refutes].
  - pose proof (conclude_true known r Hknown) as Hr. destruct (conclude known r) as [p s].
    intro H. now apply (absurd_false p s).
  - pose proof (recall_true known i Hknown). pose proof (recall_true known j Hknown).
    destruct (recall known i) as [|a [|]| |], (recall known j) as [|b [|]| |]; try discriminate.
    intros ->%Pos.eqb_eq. contradiction.
  - pose proof (conclude_true known r Hknown). destruct (conclude known r). apply IHc. now constructor.
  - pose proof (recall_true known i Hknown) as H. destruct (recall known i); try discriminate.
    intros [H1 H2]%andb_prop. destruct H; eauto using assume_true.
  - intros [H1 H2]%andb_prop. destruct (normal_true (Lt (Int 0) e)) as [Hyes Hno].
    destruct (classic (holds xs ts (Lt (Int 0) e))) as [H|H].
    + exact (IHc1 _ (Forall_cons _ (Hyes H) Hknown) H1).
    + exact (IHc2 _ (Forall_cons _ (Hno H) Hknown) H2).
Qed.

Theorem sound fs c : check fs c = true -> contradictory xs ts fs.
Proof.
  unfold check. generalize (Forall_nil true_fact). generalize (@nil fact).
  induction fs; intros known Hknown H.
  - exact (refutes_false c known Hknown H).
  - intro Hf. apply (IHfs (assume (normal true f) known)); trivial.
    apply assume_true; trivial. now apply normal_true.
Qed.

End Soundness.
End Arithmetic.

(* When Coq compares a formula's meaning with a statement, it should not look inside the statement's terms. *)
Strategy expand
  [Arithmetic.contradictory Arithmetic.holds Arithmetic.value Arithmetic.number Arithmetic.truth].
