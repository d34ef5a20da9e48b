% Reads source.txt with Prolog's own reader, and writes it again with nothing but its behaviour.
% The program is never run: of its directives, only those that change the syntax are obeyed.
:- module(obfuscate, []).
:- use_module(goals).
:- use_module(names).
:- dynamic has_own_syntax/0.
:- set_module(source:base(system)).

main :-
    current_prolog_flag(argv, [Word]),
    atom_number(Word, Seed),
    set_random(seed(Seed)),
    set_stream(user_output, encoding(utf8)),
    nb_setval(line, 1),
    catch(obfuscate, Error, complain(Error)).

complain(error(syntax_error(What), Place)) :-
    arg(2, Place, Line), integer(Line), !,
    say(error, Line, "syntax error: ~w"-[What]).
complain(Error) :-
    nb_getval(line, Line),
    ( Error = error(What, _) -> true ; What = Error ),
    say(error, Line, "this clause cannot be rewritten: ~W"-[What, [max_depth(6)]]).

obfuscate :-
    open('source.txt', read, In, [encoding(utf8)]),
    read_items(In, Items),
    % The first walk finds what the program defines, which tells the second its goals from its data.
    walk(Items, _),
    forall(noted(defines(Name, Arity)), assertz(own(Name, Arity))),
    walk(Items, _),
    choose_aliases(Items),
    walk(Items, Renamed),
    exclude(is_spent_operator, Renamed, Needed),
    arrange(Needed, Arranged),
    maplist(write_item, Arranged).

read_items(In, Items) :-
    current_flags(Flags),
    read_term(In, Term, [module(source), term_position(Position)|Flags]),
    stream_position_data(line_count, Position, Line),
    nb_setval(line, Line),
    (   Term == end_of_file
    ->  Items = []
    ;   must_be(callable, Term),
        Term = (:- encoding(_))
    ->  read_items(In, Items)
    ;   plain(Term, Clause),
        ignore(( Clause = (:- Directive), obey(Directive) )),
        Items = [Line-Clause|Rest],
        read_items(In, Rest)
    ).

current_flags(Flags) :-
    findall(Flag, recorded(flag, Flag), Flags).

plain((?- Goal), (:- Goal)) :- !.
plain((Head --> Body), Clause) :- !, dcg_translate_rule((Head --> Body), Clause).
plain((Head :- Body), Head) :- Body == true, !.
plain(Clause, Clause).

obey(Goal) :- var(Goal), !.
obey((First, Second)) :- !, obey(First), obey(Second).
obey(op(Priority, Type, Names)) :- !,
    assertz(has_own_syntax),
    op(Priority, Type, source:Names).
obey(module(Name, Exports)) :- !,
    assertz(home(Name)),
    forall(member(op(Priority, Type, Names), Exports), obey(op(Priority, Type, Names))).
obey(set_prolog_flag(Name, Value)) :-
    memberchk(Name, [double_quotes, back_quotes]), !,
    Flag =.. [Name, Value],
    recordz(flag, Flag).
obey(Load) :-
    Load =.. [Name, library(Library)|_],
    memberchk(Name, [use_module, ensure_loaded]), !,
    assertz(has_own_syntax),
    forall(member(Module, [source, stock]), catch(Module:use_module(library(Library)), _, true)).
obey(_).

walk(Items, Renamed) :-
    forget_notes,
    maplist(walk_item, Items, Renamed).

walk_item(Line-Clause, Line-New) :-
    nb_setval(line, Line),
    (   Clause = (:- op(_, _, _))
    ->  New = Clause
    ;   walk_clause(Clause, New)
    ->  true
    ;   throw(error('its form is unknown', _))
    ).

% An operator that only ever named a predicate would give that name away.
is_spent_operator(_-(:- op(_, _, Name))) :-
    atom(Name), alias(Name, _, _),
    \+ noted(data(Name)),
    \+ ( own(Name, Arity), \+ alias(Name, Arity, _) ).

% A directive that acts may depend on the clauses above it, so no clause moves past one.
arrange([], []) :- !.
arrange(Items, Arranged) :-
    ( append(Before, [Barrier|After], Items), acts(Barrier) -> Fixed = [Barrier]
    ; Before = Items, Fixed = [], After = []
    ),
    partition(is_directive, Before, Declarations, Clauses),
    shuffle(Clauses, Shuffled),
    arrange(After, Rest),
    append([Declarations, Shuffled, Fixed, Rest], Arranged).

is_directive(_-(:- _)).

acts(_-(:- Goal)) :-
    \+ ( callable(Goal), functor(Goal, Name, Arity), only_declares(Name/Arity) ).
acts(_-Clause) :-
    predicate_of(_-Clause, Name/_),
    memberchk(Name, [term_expansion, goal_expansion]).

only_declares(Indicator) :-
    memberchk(Indicator, [ (dynamic)/1, (discontiguous)/1, (table)/1, (meta_predicate)/1,
                           (initialization)/1, op/3 ]).

% Sorting by key is stable, so each predicate keeps the order of its clauses.
shuffle(Clauses, Shuffled) :-
    map_list_to_pairs(predicate_of, Clauses, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Predicates),
    random_permutation(Predicates, Mixed),
    append(Mixed, Shuffled).

predicate_of(Line-Clause, Indicator) :-
    (   nonvar(Clause),
        ( Clause = (Inner :- _) ; Clause = (Inner => _) ; Clause = (Inner, _) ; Clause = _:Inner )
    ->  predicate_of(Line-Inner, Indicator)
    ;   callable(Clause)
    ->  functor(Clause, Name, Arity, _), Indicator = Name/Arity
    ;   Indicator = none
    ).

% With operators of its own, a program is written with none, and so reads alike under any table.
write_item(Line-Clause) :-
    nb_setval(line, Line),
    term_variables(Clause, Variables),
    term_singletons(Clause, Singletons),
    foldl(name_variable(Singletons), Variables, Names, 0, _),
    ( has_own_syntax -> Canonical = true ; Canonical = false ),
    Options = [quoted(true), ignore_ops(Canonical), variable_names(Names), fullstop(true)],
    format(string(Text), "~W", [Clause, Options]),
    (   term_string(Again, Text), Again =@= Clause
    ->  say(clause, 0, "~w"-[Text])
    ;   throw(error('it would not read back the same', _))
    ).

name_variable(Singletons, Variable, '_'=Variable, Count, Count) :-
    member(Singleton, Singletons), Singleton == Variable, !.
name_variable(_, Variable, Name=Variable, Count, Next) :-
    format(atom(Name), "~W", ['$VAR'(Count), [numbervars(true)]]),
    Next is Count + 1.
