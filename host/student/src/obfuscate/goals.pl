% Tells the goals in a program from its data. One walk renames the goals that have an alias, and
% notes what it has seen on the way.
:- module(goals, [walk_clause/2, own/2, alias/3, home/1, noted/1, forget_notes/0, note/1]).

% own(Name, Arity): the program defines it. home(Module): a name for the program's own module.
:- dynamic own/2, alias/3, home/1, noted/1.

home(user).

forget_notes :- retractall(noted(_)).

% The notes: defines(Name, Arity), data(Atomic), and unseen(Line) for a goal that is not written out.
note(Note) :- noted(Note), !.
note(Note) :- assertz(noted(Note)).

unseen(Term, Term) :-
    nb_getval(line, Line),
    note(unseen(Line)),
    data(Term).

data(Term, Term) :- data(Term).

data(Term) :- var(Term), !.
data(Term) :- atomic(Term), !, note(data(Term)).
data(List) :-
    is_list(List), !,
    ( catch(text_to_string(List, Text), _, fail) -> note(data(Text)) ; true ),
    maplist(data, List).
data(Term) :-
    compound_name_arguments(Term, Name, Arguments),
    note(data(Name)),
    maplist(data, Arguments).

is_home(Module) :- atom(Module), home(Module).

% A term as a name and arguments, and the same shape again with others.
reshape(Old, Name, Arguments, New, NewName, NewArguments) :-
    (   atom(Old)
    ->  Name = Old, Arguments = [], NewArguments = [], New = NewName
    ;   compound_name_arguments(Old, Name, Arguments),
        same_length(Arguments, NewArguments),
        freeze(NewName, compound_name_arguments(New, NewName, NewArguments))
    ).

renamed(Name, Arity, New) :- ( alias(Name, Arity, Alias) -> New = Alias ; New = Name ).

walk_clause(Clause, Clause) :- var(Clause), !, unseen(Clause, _).
walk_clause((:- Goal), (:- New)) :- !, goal(Goal, New).
walk_clause(Module:Clause, Module:New) :- is_home(Module), !, walk_clause(Clause, New).
walk_clause((Head :- Body), (NewHead :- NewBody)) :- !,
    defined_head(Head, NewHead),
    goal(Body, NewBody).
walk_clause((Guarded => Body), (NewGuarded => NewBody)) :- !,
    (   nonvar(Guarded), Guarded = (Head, Guard)
    ->  NewGuarded = (NewHead, NewGuard), defined_head(Head, NewHead), goal(Guard, NewGuard)
    ;   defined_head(Guarded, NewGuarded)
    ),
    goal(Body, NewBody).
walk_clause(Head, New) :- defined_head(Head, New).

defined_head(Head, New) :-
    (   callable(Head), Head \= _:_
    ->  functor(Head, Name, Arity, _), note(defines(Name, Arity))
    ;   true
    ),
    head(Head, New).

head(Head, New) :- \+ callable(Head), !, unseen(Head, New).
head(Module:Head, Module:New) :- is_home(Module), !, defined_head(Head, New).
head(Module:Head, New) :- !, unseen(Module:Head, New).
head(Head, New) :-
    reshape(Head, Name, Arguments, New, NewName, Arguments),
    length(Arguments, Arity),
    renamed(Name, Arity, NewName),
    maplist(data, Arguments).

goal(Goal, New) :- closure(0, Goal, New).

% A goal that is called with Extra more arguments.
closure(_, Goal, New) :- var(Goal), !, unseen(Goal, New).
closure(_, Goal, Goal) :- \+ callable(Goal), !, data(Goal).
closure(Extra, Module:Goal, Module:New) :- is_home(Module), !, closure(Extra, Goal, New).
closure(_, Module:Goal, New) :- !, unseen(Module:Goal, New).
closure(Extra, Parameters>>Body, Parameters>>New) :-
    \+ own(>>, _), nonvar(Parameters),
    ( Parameters = _/List -> true ; List = Parameters ),
    is_list(List), length(List, Bound), Left is Extra - Bound, Left >= 0, !,
    data(Parameters),
    closure(Left, Body, New).
closure(Extra, Goal, New) :-
    reshape(Goal, Name, Arguments, New, NewName, NewArguments),
    length(More, Extra),
    append(Arguments, More, All),
    length(All, Arity),
    roles(Name, Arity, All, Roles),
    maplist(argument, Roles, All, NewAll),
    append(NewArguments, _, NewAll), !,
    renamed(Name, Arity, NewName).

% What each argument of a call is, in the words of meta_predicate/1 and a few more.
roles(Name, Arity, Arguments, Roles) :-
    length(Roles, Arity),
    compound_name_arguments(Head, Name, Roles),
    functor(General, Name, Arity),
    (   own(Name, Arity)
    ->  maplist(=(?), Roles)
    ;   inspects(Head)
    ->  true
    ;   takes_no_goal(Name, Arguments)
    ->  maplist(=(?), Roles)
    ;   \+ predicate_property(stock:General, defined)
    ->  maplist(=(:), Roles)
    ;   predicate_property(stock:General, meta_predicate(Declared))
    ->  Head = Declared
    ;   maplist(=(?), Roles)
    ).

% A module with no predicates of its own, through which the system's and the libraries' are seen.
:- set_module(stock:base(system)).

inspects(assert(clause)).
inspects(asserta(clause)).
inspects(assertz(clause)).
inspects(assert(clause, ?)).
inspects(asserta(clause, ?)).
inspects(assertz(clause, ?)).
inspects(retract(clause)).
inspects(retractall(clause)).
inspects(clause(head, 0)).
inspects(clause(head, 0, ?)).
inspects(predicate_property(head, ?)).
inspects(dynamic(declared)).
inspects(thread_local(declared)).
inspects(discontiguous(named)).
inspects(table(named)).
inspects(det(named)).
inspects(meta_predicate(named)).
inspects(abolish(named)).
inspects(current_predicate(named)).
inspects(module(?, named)).
inspects(initialization(0)).
inspects(initialization(0, ?)).
inspects('|'(0, 0)).
inspects(time_out(0, ?, ?)).
inspects(call_with_time_limit(?, 0)).

% These are declared to depend on the caller's module, for another reason than to call a goal.
takes_no_goal(Name, _) :- memberchk(Name, [op, current_op, use_module, ensure_loaded]).
takes_no_goal(format, Arguments) :-
    ( Arguments = [Format] ; append(_, [Format, _], Arguments) ),
    catch(text_to_string(Format, Text), _, fail),
    \+ sub_string(Text, _, _, _, "~@").

argument(Extra, Goal, New) :- integer(Extra), !, closure(Extra, Goal, New).
argument(^, Goal, New) :- !, quantified(Goal, New).
argument(//, Body, New) :- !, grammar(Body, New).
argument(:, Term, New) :- !, unseen(Term, New).
argument(clause, Clause, New) :- !, walk_clause(Clause, New).
argument(head, Head, New) :- !, head(Head, New).
argument(Role, Spec, New) :- memberchk(Role, [declared, named]), !, indicators(Role, Spec, New).
argument(_, Term, New) :- data(Term, New).

quantified(Goal, Variables^New) :-
    nonvar(Goal), Goal = Variables^Inner, !,
    data(Variables),
    quantified(Inner, New).
quantified(Goal, New) :- goal(Goal, New).

grammar(Body, New) :- var(Body), !, unseen(Body, New).
grammar(Body, Body) :- ( Body == ! ; Body == [] ; Body = [_|_] ; string(Body) ), !, data(Body).
grammar({Goal}, {New}) :- !, goal(Goal, New).
grammar(\+ Body, \+ New) :- !, grammar(Body, New).
grammar(Body, New) :-
    Body =.. [Control, Left, Right],
    memberchk(Control, [',', ;, '|', ->, *->]), !,
    grammar(Left, NewLeft),
    grammar(Right, NewRight),
    New =.. [Control, NewLeft, NewRight].
grammar(Body, New) :- closure(2, Body, New).

% Predicates as declarations name them: Name/Arity, Name//Arity, a head with modes, or several.
indicators(_, Spec, New) :- var(Spec), !, unseen(Spec, New).
indicators(Role, List, New) :- is_list(List), !, maplist(indicators(Role), List, New).
indicators(Role, (Left, Right), (NewLeft, NewRight)) :- !,
    indicators(Role, Left, NewLeft),
    indicators(Role, Right, NewRight).
indicators(Role, Spec as Options, New as Options) :- !, indicators(Role, Spec, New).
indicators(Role, Module:Spec, Module:New) :- is_home(Module), !, indicators(Role, Spec, New).
indicators(_, op(Priority, Type, Name), op(Priority, Type, Name)) :- !.
indicators(Role, Spec, New) :-
    Spec =.. [Slash, Name, Written],
    memberchk(Slash-Hidden, [(/)-0, (//)-2]),
    atom(Name), integer(Written), !,
    Arity is Written + Hidden,
    ( Role == declared -> note(defines(Name, Arity)) ; true ),
    renamed(Name, Arity, NewName),
    New =.. [Slash, NewName, Written].
indicators(_, Head, New) :-
    compound(Head), Head =.. [Name|Modes], \+ memberchk(Name, [/, //, :]),
    \+ ( member(Mode, Modes), compound(Mode) ), !,
    head(Head, New).
indicators(_, Spec, New) :- unseen(Spec, New).
