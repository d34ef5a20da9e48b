% Decides which predicates may be renamed, and gives those their aliases.
:- module(names, [choose_aliases/1, say/3]).
:- use_module(goals).
:- dynamic piece/1.

% One line for the host: its kind, the line of the source, and a text.
say(Kind, Line, Format-Arguments) :-
    format(string(Text), Format, Arguments),
    format("~w ~w ~w~n", [Kind, Line, Text]).

choose_aliases(Items) :-
    opaque(Items, Line, Why), !,
    say(warning, Line, "~w, so every predicate keeps its name"-[Why]).
choose_aliases(_) :-
    forall(( noted(data(Text)), piece_of(Text, Piece), \+ piece(Piece) ), assertz(piece(Piece))),
    findall(Name/Arity, ( own(Name, Arity), \+ is_kept(Name, Arity) ), Free),
    random_permutation(Free, Shuffled),
    foldl(give_alias, Shuffled, 1, _).

% The program runs with code that cannot be seen here.
opaque(Items, Line, "the program rewrites itself as it loads") :-
    member(Name, [term_expansion, goal_expansion]),
    member(Line-Clause, Items),
    ( Clause = (Head :- _) -> true ; Head = Clause ),
    strip_module(Head, _, Plain),
    functor(Plain, Name, _).
opaque(Items, Line, "the program loads another file") :-
    member(Line-Clause, Items),
    Clause = (:- Directive),
    sub_term(Goal, Directive), compound(Goal),
    (   Goal == Directive, Goal = [File|_]
    ;   compound_name_arguments(Goal, Name, [File|_]),
        memberchk(Name, [consult, include, ensure_loaded, use_module, load_files, reexport])
    ),
    \+ ( File = library(_) ; File = [library(_)|_] ).

is_kept(main, _) :- !.
is_kept(Name, Arity) :- is_called_by_the_system(Name, Arity), !.
is_kept(Name, Arity) :-
    noted(unseen(Line)),
    !,
    could_be_built(Name),
    say(warning, Line, "~q keeps its name, as a goal that is built at run time may call it"-[Name/Arity]).

is_called_by_the_system(Name, _) :-
    memberchk(Name, [attr_unify_hook, attribute_goals, attr_portray_hook]).
is_called_by_the_system(Name, Arity) :-
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity), predicate_property(system:Head, iso)
    ;   current_predicate(user:Name/Arity), predicate_property(user:Head, multifile)
    ).

% The name is in the program's data, whole or in pieces that could be joined.
could_be_built(Name) :-
    downcase_atom(Name, Lower),
    atom_length(Lower, Length),
    numlist(0, Length, [_|Ends]),
    foldl(reach(Lower), Ends, [0], [Length|_]).

reach(Name, End, Reached, [End|Reached]) :-
    member(Start, Reached),
    Length is End - Start,
    sub_atom(Name, Start, Length, _, Part),
    ( piece(Part) ; Length =:= 1, char_type(Part, digit) ), !.
reach(_, _, Reached, Reached).

% A text, and each word in it, as of a format or of a term that is parsed later.
piece_of(Atomic, Piece) :-
    \+ number(Atomic), Atomic \== [],
    downcase_atom(Atomic, Text),
    (   Piece = Text
    ;   atomic_list_concat([First|Directives], ~, Text),
        ( Part = First ; member(Directive, Directives), sub_atom(Directive, 1, _, 0, Part) ),
        split_string(Part, " \t\n()[]{},.;:|'\"=+-*/\\<>", "", Words),
        member(Word, Words),
        atom_string(Piece, Word)
    ).

give_alias(Name/Arity, From, Next) :-
    between(From, inf, Number),
    atom_concat(p, Number, Alias),
    \+ own(Alias, _), \+ piece(Alias), !,
    assertz(alias(Name, Arity, Alias)),
    Next is Number + 1.
