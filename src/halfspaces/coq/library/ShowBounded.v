(* The tactic show_bounded, which proves `bounded D f` and `tame v`.

   It walks down the term as `bounded` in proof/defined.py does, with one rule of Families.v for each
   operation. It looks only for hypotheses of these forms:
     tame f                  for an unknown function whose arguments vary,
     tame D                  for an unknown law, if the bound depends on what it draws,
     draws (sample D m) S    which makes the law S finite,
     0 <= e                  for the exponent of a base that varies, unless it is a numeral. Under a sum,
                             this may be said for all k with in_range a b k. *)
From Halfspaces Require Export NamedLaws Processes.
From Halfspaces Require Import Families.

(** * Looking inside a family *)

Ltac head_of g :=
  lazymatch g with
  | fun index : ?I => ?f _ => head_of (fun index : I => f)
  | fun _ => ?head => head
  | _ => g
  end.

(* The family g, with the names at its head unfolded until an operation or an unknown is there. *)
Ltac exposed g :=
  lazymatch head_of g with
  | Rabs => g | Rmin => g | Rmax => g | ceil => g | sqrt => g | exp => g | ln => g | power => g
  | sin => g | cos => g | asin => g | acos => g | atan => g | erf => g | sinc => g | Gamma => g | lgamma => g
  | add => g | scale => g | dot => g | dimension => g | Rplus => g | Rmult => g | Ropp => g | Rinv => g
  | @If => g | @E => g | sum => g | @ever => g | @fst => g | @snd => g | IZR => g | PI => g
  | sphere => g | uniform => g | radius => g | range => g | @sample => g | @joint => g | @among => g
  | ?head =>
      match goal with
      | _ : tame head |- _ => g
      | _ => let _body := eval red in head in
             let unfolded := eval cbv beta zeta delta [head] in g in exposed unfolded
      | _ => g
      end
  end.

(* Calls `rule f a`, where g is fun i => f i (a i). *)
Ltac as_call g rule :=
  lazymatch g with
  | fun index : ?I => ?f ?a => rule (fun index : I => f) (fun index : I => a)
  end.

(* Fails at the first bound variable that is outside every condition. *)
Ltac show_finite :=
  lazymatch goal with
  | |- finite_family ?W (fun _ => ?c) => exact (finite_constant W c)
  | |- @finite_family _ Prop ?W ?g => exact (finite_truth W g)
  | |- finite_family ?W ?g =>
      let g := exposed g in
      lazymatch g with
      | fun _ => ?c => exact (finite_constant W c)
      | _ => as_call g ltac:(fun f a => refine (finite_call W f a _ _)); show_finite
      end
  end.

(** * Hypotheses *)

Ltac show_few_draws :=
  lazymatch goal with
  | |- finite (draws (range _ _)) => exact (finite_among _ _)
  | |- finite (draws (among _ _)) => exact (finite_among _ _)
  | |- finite (draws ?S) =>
      lazymatch goal with drawn : draws (sample _ _) S |- _ => exact (finite_sample drawn) end
  end.

Ltac exponent_from known :=
  lazymatch type of known with
  | 0 <= _ => exact known
  | _ /\ _ => first [exponent_from (proj1 known) | exponent_from (proj2 known)]
  | forall k, in_range _ _ k -> _ =>
      match goal with index : in_range _ _ ?k |- _ => exponent_from (known k index) end
  end.

Ltac show_exponent :=
  lazymatch goal with |- 0 <= ?e =>
    match goal with
    | known : 0 <= e |- _ => exact known
    | _ => clear; lra
    | known : 0 <= _ |- _ => exact known
    | known : forall k, in_range _ _ k -> _ |- _ => exponent_from known
    | _ => fail 1 "show_bounded: no hypothesis says that the exponent" e "is at least 0"
    end
  end.

Ltac show_unknown W v :=
  match goal with
  | known : tame v |- _ => exact (small_tame W v known)
  | _ => refine (small_tame W v (tame_finite v _)); show_few_draws
  | _ => fail 1 "show_bounded: no hypothesis says that" v "is tame"
  end.

(** * Binders *)

Ltac tidy := cbv beta; cbn [fst snd].

(* Just inside a mean. If the law is fixed and finite, its variable becomes a constant, which asks less. *)
Ltac enter_law :=
  lazymatch goal with |- small_family (under ?W (fun i => draws (@?D i))) ?g =>
    let D := exposed D in
    lazymatch D with
    | fun i => joint (@?A i) (@?B i) =>
        let A := exposed A in
        tryif (lazymatch A with fun _ => ?A => refine (small_joint_each W A B g _ _); [show_few_draws|] end)
        then intros ? _ else refine (small_joint W A B g _);
        tidy; enter_law
    | fun _ => ?D => try (refine (small_each W (draws D) g _ _); [show_few_draws | intros ? _; tidy])
    | _ => idtac
    end
  end.

(* Just inside a sum. The index keeps its range as a hypothesis, since it may occur in an exponent. *)
Ltac enter_sum :=
  lazymatch goal with
  | |- small_family (under ?W (fun _ => in_range ?a ?b)) ?g =>
      refine (small_each W _ g (finite_in_range a b) _); intros ? ?; tidy
  | _ => idtac
  end.

(* A bound variable is as small as the set that its binder gives it. *)
Ltac bound_variable g :=
  lazymatch goal with |- @small_family (?I * ?K) _ _ (under ?W ?A) _ =>
    lazymatch (eval cbn [fst snd] in (fun (i : I) (k : K) => g (i, k))) with
    | fun i _ => @?outer i => refine (small_outer W A outer _)
    | fun _ k => k =>
        lazymatch A with
        | fun i => draws (@?D i) => refine (proj1 (small_laws W D) _)
        | fun i => in_range (@?a i) (@?b i) => refine (small_index W a b _ _)
        | fun _ => proj1_sig ?X => exact (small_argument W X)
        end
    end
  end.

(** * One rule for each operation *)

Ltac power_rule W a b :=
  tryif (refine (small_exponential W a b _ _); [show_finite|]) then idtac else
  lazymatch b with
  | fun _ => ?e => refine (small_power W a e _ _); [show_exponent|]
  | _ => fail "show_bounded: both the base" a "and the exponent" b "vary"
  end.

Ltac min_rule W a b :=
  lazymatch exposed b with
  | fun i => Rmax (@?low i) (@?inside i) => refine (small_clamp W a low inside _ _)
  | _ => refine (small_min W a b _ _)
  end.

Ltac call_rule W g :=
  tryif (refine (small_finite W g _); [show_finite]) then idtac else
  let head := head_of g in
  tryif first [is_var head | constr_eq head (@If) | lazymatch goal with _ : tame head |- _ => idtac end]
  then as_call g ltac:(fun f a => refine (small_call W f a _ _))
  else fail "show_bounded: no rule bounds" head "in" g.

Ltac operation_rule W g :=
  lazymatch g with
  | fun i => @?a i + @?b i => refine (small_plus W a b _ _)
  | fun i => @?a i * @?b i => refine (small_mult W a b _ _)
  | fun i => If (@?A i) (@?a i) (@?b i) => refine (small_If W A a b _ _)
  | fun _ => fst _ => bound_variable g
  | fun _ => snd _ => bound_variable g
  | fun i => - @?a i => refine (small_opp W a _)
  | fun i => Rabs (@?a i) => refine (small_abs W a _)
  | fun i => Rmin (@?a i) (@?b i) => min_rule W a b
  | fun i => Rmax (@?a i) (@?b i) => refine (small_max W a b _ _)
  | fun i => ceil (@?a i) => refine (small_ceil W a _)
  | fun i => sqrt (@?a i) => refine (small_sqrt W a _)
  | fun i => exp (@?a i) => refine (small_exp W a _)
  | fun i => @?a i ** @?b i => power_rule W a b
  | fun i => sin (@?a i) => exact (small_sin W a)
  | fun i => cos (@?a i) => exact (small_cos W a)
  | fun i => asin (@?a i) => exact (small_asin W a)
  | fun i => acos (@?a i) => exact (small_acos W a)
  | fun i => atan (@?a i) => exact (small_atan W a)
  | fun i => erf (@?a i) => exact (small_erf W a)
  | fun i => sinc (@?a i) => exact (small_sinc W a)
  | fun i => ever (@?p i) (@?A i) => exact (small_ever W p A)
  | fun i => dot (@?u i) (@?v i) => refine (small_dot W u v _ _)
  | fun i => add (@?u i) (@?v i) => refine (small_add W u v _ _)
  | fun i => scale (@?c i) (@?u i) => refine (small_scale W c u _ _)
  | fun i => E (@?D i) (@?f i) => refine (small_mean W D f _); cbv beta; enter_law
  | fun i => sum (@?a i) (@?b i) (@?f i) => refine (small_sum W a b f _ _ _); [| | cbv beta; enter_sum]
  | fun i => sphere (@?d i) => exact (small_sphere W d)
  | fun i => radius (@?d i) => exact (small_radius W d)
  | fun i => uniform (@?a i) (@?b i) => refine (small_uniform W a b _ _)
  | fun i => range (@?a i) (@?b i) => refine (small_range W a b _ _)
  | fun i => sample (@?D i) (@?m i) => refine (small_sample W D m _)
  | fun _ => among ?a ?l => show_unknown W (among a l)
  | fun _ _ => _ => refine (small_lambda W g _); intro; cbv beta
  | fun _ => _ _ => call_rule W g
  | fun _ => ?v => show_unknown W v
  end.

(** * The walk *)

Ltac nothing_is_large bounds :=
  lazymatch bounds with
  | @sized_bounds _ sized_truth => idtac
  | @sized_bounds _ (all_small _) => idtac
  | @sized_law _ ?drawn => nothing_is_large drawn
  | @sized_function _ _ _ ?result => nothing_is_large result
  end.

(* Closes the goal if no rule is needed. A constant law or function still needs one. *)
Ltac plainly_small :=
  lazymatch goal with
  | |- @small_family _ _ (@sized_bounds _ _) ?W (fun _ => ?c) => exact (small_tame W c (tame_point c))
  | |- @small_family _ _ ?bounds _ _ => nothing_is_large bounds; repeat intro; exact I
  end.

Ltac show_small :=
  lazymatch goal with |- @small_family ?I ?T ?bounds ?W ?g =>
    tryif plainly_small then idtac else
    let open := exposed g in
    (tryif constr_eq open g then operation_rule W g else change_no_check (@small_family I T bounds W open));
    show_small
  end.

Ltac show_bounded :=
  cbv beta;
  lazymatch goal with
  | |- bounded ?D ?f => refine (bounded_by_family D f _); tidy; enter_law
  | |- @tame ?T ?bounds ?v => refine (@tame_by_family T bounds v _)
  | |- ?goal => fail "show_bounded: the goal" goal "is neither `bounded D f` nor `tame v`"
  end; show_small.
