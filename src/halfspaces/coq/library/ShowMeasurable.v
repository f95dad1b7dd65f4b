(* The tactic `show_measurable`. It proves `measurable v` by following the syntax of v, from a hypothesis
   `measurable f` for each variable that is a function or a law. *)
From Halfspaces Require Export ShowBounded Fubini.
From Halfspaces Require Import MeasurableLaws.

(* The f in `fun w => f a b c`. *)
Ltac head_under_fun X :=
  lazymatch X with
  | fun w : ?W => ?f _ => head_under_fun (fun w : W => f)
  | fun _ => ?f => f
  | _ => X
  end.

Ltac unfold_name name := lazymatch name with @If => fail | @draws => fail | _ => progress unfold name end.

(* A name is unfolded. Any other function is parted from its last argument. *)
Ltac random_application X :=
  let head := head_under_fun X in
  tryif unfold_name head then idtac else
  lazymatch X with
  | fun w : ?W => ?f ?a => apply (random_apply (fun w : W => f) (fun w : W => a))
  | fun _ => ?f => fail "show_measurable: no hypothesis says that" f "is measurable"
  | _ => fail "show_measurable: no rule applies to" X
  end.

Ltac random_by_syntax X :=
  lazymatch X with
  | fun w => w => apply random_id
  | fun w a => _ => apply random_fun
  (* Numbers *)
  | fun w => @?a w + @?b w => apply (random_plus a b)
  | fun w => @?a w * @?b w => apply (random_mult a b)
  | fun w => @?a w ** @?b w => apply (random_power a b)
  | fun w => Rmin (@?a w) (@?b w) => apply (random_min a b)
  | fun w => Rmax (@?a w) (@?b w) => apply (random_max a b)
  | fun w => - @?a w => apply (random_opp a)
  | fun w => / @?a w => apply (random_inverse a)
  | fun w => Rabs (@?a w) => apply (random_abs a)
  | fun w => ceil (@?a w) => apply (random_ceil a)
  | fun w => sqrt (@?a w) => apply (random_sqrt a)
  | fun w => exp (@?a w) => apply (random_exp a)
  | fun w => ln (@?a w) => apply (random_ln a)
  | fun w => sin (@?a w) => apply (random_sin a)
  | fun w => cos (@?a w) => apply (random_cos a)
  | fun w => asin (@?a w) => apply (random_asin a)
  | fun w => acos (@?a w) => apply (random_acos a)
  | fun w => atan (@?a w) => apply (random_atan a)
  | fun w => erf (@?a w) => apply (random_erf a)
  | fun w => Gamma (@?a w) => apply (random_Gamma a)
  | fun w => sum (@?a w) (@?b w) (@?f w) => apply (random_sum a b f)
  | fun w => E (@?D w) (@?f w) => apply (random_mean D f)
  | fun w => @If (_ -> _) (@?A w) (@?f w) (@?g w) => apply (random_If_function A f g)
  | fun w => If (@?A w) (@?a w) (@?b w) => apply (random_If A a b)
  | fun w => ever _ _ => fail "show_measurable: `ever` must not vary, as it does in" X
  (* Vectors *)
  | fun w => add (@?u w) (@?v w) => apply (random_add u v)
  | fun w => scale (@?a w) (@?u w) => apply (random_scale a u)
  | fun w => dot (@?u w) (@?v w) => apply (random_dot u v)
  | fun w => dimension (@?u w) => apply (random_dimension u)
  (* Statements *)
  | fun w => @?a w < @?b w => apply random_truth, (event_lt a b)
  | fun w => @?a w <= @?b w => apply random_truth, (event_le a b)
  | fun w => @eq R (@?a w) (@?b w) => apply random_truth, (event_eq a b)
  | fun w => whole (@?a w) => apply random_truth, (event_whole a)
  | fun w => @?A w /\ @?B w => apply random_truth, (event_and A B)
  | fun w => @?A w \/ @?B w => apply random_truth, (event_or A B)
  | fun w => @?A w -> @?B w => apply random_truth, (event_implies A B)
  | fun w => forall k, whole k -> @?A k w => apply random_truth, (event_forall_whole A)
  | fun w => forall k, in_range (@?a w) (@?b w) k -> @?A k w =>
      apply random_truth, (event_forall_in_range a b A)
  (* Laws *)
  | fun w => range (@?a w) (@?b w) => apply (random_range a b)
  | fun w => sample (@?D w) (@?m w) => apply (random_sample D m)
  | fun w => image (@?g w) (@?D w) => apply (random_image g D)
  | fun _ => unit_interval => apply (proj1 unit_interval_exists)
  | fun _ => sphere ?d => apply (proj1 (sphere_exists d))
  | _ => random_application X
  end.

Ltac random_step :=
  lazymatch goal with
  | |- forall _, _ => intro
  | |- event ?A => apply (event_random A)
  | |- @random _ measured_sigma _ _ (fun _ => ?a) => apply (random_const a)
  | known : measurable ?f |- random (fun _ => ?f) => apply known
  | drawn : draws ?D ?S |- random (fun _ => ?S) => refine (measurable_draws _ drawn _ _); intros ? ?
  (* A bound variable X, seen from under a later binder. *)
  | bound : random ?X |- random (fun w => ?X (@?h w)) => apply (random_through X h bound)
  | |- random ?X => random_by_syntax X
  end.

Ltac show_random := random_step; [show_random ..].

Ltac show_measurable :=
  cbv beta iota zeta;
  lazymatch goal with
  | |- measurable _ => intros ? ?; show_random
  | |- ?goal => fail "show_measurable: the goal is not `measurable _` but" goal
  end.
