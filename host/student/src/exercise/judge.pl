% Answers one question on each line of stdin. A question is Goal-Call: Call is run, and the answer
% is what that makes of Goal's variables. Whatever the program writes goes to stderr.
:- module(hotbout_judge, []).
:- set_module(base(system)).
:- use_module('.hotbout-dialects').
:- dynamic loading/0, load_error/1.
:- multifile user:message_hook/3.

user:message_hook(Term, error, Lines) :-
    loading,
    message_text(Lines, Text),
    (   Term \= error(syntax_error(_), _), source_location(File, Line)
    ->  assertz(load_error("~w:~w: ~w"-[File, Line, Text]))
    ;   assertz(load_error("~w"-[Text]))
    ).

message_text(Lines, Text) :-
    with_output_to(string(Long), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Long).

main :-
    current_prolog_flag(argv, [File]),
    stream_property(Out, alias(user_output)),
    set_stream(Out, encoding(utf8)),
    set_stream(user_error, alias(user_output)),
    set_output(user_error),
    prompt(_, ''),
    read_string(user_input, _, Input),
    split_string(Input, "\n", "", [Solutions, Order|Questions]),
    maplist(withhold_answers, Questions),
    load(File),
    forall(member(Question, Questions), answer(Out, Solutions, Order, Question)).

% What a question asks for is the student's to write, even if another Prolog would have it.
withhold_answers(Question) :-
    forall(
        ( catch(term_string(Term, Question), _, fail),
          sub_term(Goal, Term),
          callable(Goal),
          functor(Goal, Name, Arity),
          current_predicate(Name, hotbout_dialects:Goal),
          predicate_property(hotbout_dialects:Goal, implementation_module(hotbout_dialects))
        ),
        abolish(hotbout_dialects:Name/Arity)).

load(none) :- !.
load(File) :-
    assertz(loading),
    catch(load_files(user:File, [encoding(utf8)]), Error, print_message(error, Error)),
    retractall(loading).

answer(Out, _, _, _) :-
    load_error(Format-Arguments), !,
    format(Out, "error it does not load: ~@~n", [format(Format, Arguments)]).
answer(Out, Solutions, Order, Question) :-
    catch(solve(Solutions, Order, Question, Text), Error, true),
    (   var(Error)
    ->  format(Out, "answer ~w~n", [Text])
    ;   explain(Error, Why),
        format(Out, "error ~w~n", [Why])
    ).

solve(Solutions, Order, Question, Text) :-
    term_string(Goal-Call, Question, [variable_names(Names)]),
    term_variables(Goal, Variables),
    include(is_shown(Variables), Names, Shown),
    (   Solutions == "all"
    ->  findall(Shown, user:Call, Found)
    ;   findall(Shown, once(user:Call), Found)
    ),
    maplist(solution_text(Order), Found, Texts),
    msort(Texts, Sorted),
    ( Sorted == [] -> Text = false ; atomic_list_concat(Sorted, ' ; ', Text) ).

is_shown(Variables, Name=Variable) :-
    \+ sub_atom(Name, 0, _, _, '_'),
    member(Other, Variables), Other == Variable, !.

solution_text(_, [], true) :- !.
solution_text(Order, Bindings, Text) :-
    copy_term(Bindings, Plain, _),
    numbervars(Plain, 0, _, [singletons(true)]),
    maplist(binding_text(Order), Plain, Texts),
    atomic_list_concat(Texts, ', ', Text).

binding_text(Order, Name=Value, Text) :-
    ( Order == "any", is_list(Value) -> msort(Value, Shown) ; Shown = Value ),
    format(atom(Text), "~w = ~W", [Name, Shown, [quoted(true), numbervars(true), priority(699)]]).

explain(error(resource_error(_), _), "it ran out of stack") :- !.
explain(error(existence_error(procedure, Name), _), Why) :- !,
    format(string(Why), "~q is not defined", [Name]).
explain(Error, Why) :-
    Error = error(_, _), phrase(prolog:translate_message(Error), Lines), !,
    message_text(Lines, Why).
explain(Error, Why) :- format(string(Why), "it threw ~q", [Error]).
