% Loads an agent, says `ready`, answers one question, and halts. Each reply is one line on the real
% stdout; whatever the agent writes goes to stderr.
:- module(hotbout_driver, []).
:- set_module(base(system)).
:- use_module('.hotbout-dialects.pl').
:- dynamic agent_file/1, load_error/1, thrown_at/1.
:- multifile user:message_hook/3, user:prolog_exception_hook/4, prolog:prolog_exception_hook/5.

user:message_hook(Term, error, Lines) :-
    agent_file(_),
    (   Term \= error(syntax_error(_), _), source_location(File, Line)
    ->  format(atom(Place), '~w:~w: ', [File, Line])
    ;   Place = ''
    ),
    lines_text(Lines, Text),
    assertz(load_error(Place-Text)).

% The hook has this name up to SWI-Prolog 9.0, and the next one after.
user:prolog_exception_hook(_, _, Frame, _) :- note_place(Frame).
prolog:prolog_exception_hook(_, _, Frame, _, _) :- note_place(Frame).

note_place(Frame) :-
    retractall(thrown_at(_)),
    agent_clause(Frame, 50, Place),
    assertz(thrown_at(Place)),
    fail.

agent_clause(Frame, Depth, Place) :-
    (   prolog_frame_attribute(Frame, clause, Clause),
        clause_property(Clause, module(Module)),
        module_property(Module, class(user)),
        \+ memberchk(Module, [hotbout_driver, hotbout_dialects]),
        clause_place(Clause, Place)
    ->  true
    ;   Depth > 0,
        prolog_frame_attribute(Frame, parent, Parent),
        Left is Depth - 1,
        agent_clause(Parent, Left, Place)
    ).

clause_place(Clause, File:Line) :-
    clause_property(Clause, file(File)),
    clause_property(Clause, line_count(Line)).

main_place(Place) :-
    (   nth_clause(user:main(_, _, _), 1, Clause), clause_place(Clause, Place)
    ->  true
    ;   agent_file(Place)
    ).

lines_text(Lines, Text) :-
    with_output_to(string(Long), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Long).

say(Out, Format, Arguments) :-
    format(Out, Format, Arguments),
    nl(Out),
    flush_output(Out).

serve :-
    current_prolog_flag(argv, [File|_]),
    stream_property(Out, alias(user_output)),
    set_stream(user_error, alias(user_output)),
    set_output(user_error),
    prompt(_, ''),
    assertz(agent_file(File)),
    catch(load_files(user:File, [encoding(utf8)]), Error, print_message(error, Error)),
    % The first use of a library reads its index, which is part of loading.
    last([_], _), maplist(atom, []), random_between(1, 1, _),
    (   load_error(Place-Text)
    ->  say(Out, 'error ~w~w', [Place, Text])
    ;   \+ current_predicate(user:main/3)
    ->  say(Out, 'error ~w defines no main(+Board, +Timeleft, -Move)', [File])
    ;   say(Out, ready, []),
        read_term(user_input, ask(Board, Time, Seed), []),
        catch(set_random(seed(Seed)), _, true),
        answer(Out, Board, Time)
    ),
    % Waiting to be killed keeps the cost of halting off the clock.
    read_term(user_input, _, []).

answer(Out, Board, Time) :-
    (   catch(user:main(Board, Time, Move), Error, true)
    ->  (   var(Error)
        ->  say(Out, 'move ~w', [Move])
        ;   explain(Out, Error)
        )
    ;   main_place(Place),
        say(Out, 'error ~w: main/3 failed', [Place])
    ).

explain(Out, Error) :-
    (   thrown_at(Place) -> true ; main_place(Place) ),
    (   Error = error(resource_error(_), _)
    ->  say(Out, 'memory ~w: it ran out of stack', [Place])
    ;   Error = error(_, _), phrase(prolog:translate_message(Error), Lines)
    ->  lines_text(Lines, Text),
        say(Out, 'error ~w: ~w', [Place, Text])
    ;   say(Out, 'error ~w: it threw ~q', [Place, Error])
    ).
