% What programs for SICStus and YAP expect, and SWI-Prolog's core lacks. These predicates are only
% inherited by `user`, so a program's own definition of any of them wins.
:- module(hotbout_dialects, []).
:- set_module(base(system)).
:- add_import_module(user, hotbout_dialects, start).
:- multifile user:prolog_load_file/2, user:goal_expansion/2, prolog:heartbeat/0.
:- meta_predicate time_out(0, +, -), call_with_time_limit(+, 0).

% Libraries

user:prolog_load_file(Module:library(Name), Options) :-
    atom(Name),
    (   memberchk(Name, [timeout, time, maplist])
    ->  true
    ;   memberchk(Name, [between, samsort, sets]),
        load_files(Module:library(dialect/sicstus4/Name), Options)
    ).

now(Seconds) :- get_time(Time), Seconds is floor(Time).

datime(datime(Year, Month, Day, Hour, Minute, Second)) :-
    get_time(Time),
    stamp_date_time(Time, date(Year, Month, Day, Hour, Minute, Exact, _, _, _), local),
    Second is floor(Exact).

nth(Index, List, Element) :- nth1(Index, List, Element).
nth(Index, List, Element, Rest) :- nth1(Index, List, Element, Rest).
remove_duplicates(List, Set) :- list_to_set(List, Set).
remove_dups(List, Set) :- sort(List, Set).
rev(List, Reversed) :- reverse(List, Reversed).
keys_and_values(Pairs, Keys, Values) :- pairs_keys_values(Pairs, Keys, Values).

substitute(_, [], _, []).
substitute(Old, [Item|Items], New, [Result|Results]) :-
    ( Item == Old -> Result = New ; Result = Item ),
    substitute(Old, Items, New, Results).

% Clocks

% SWI-Prolog's own `cputime` is a number of seconds, so only a list asks for YAP's.
user:goal_expansion(statistics(Key, Value), statistics(runtime, Value)) :-
    atom(Key),
    (   Key == cputime
    ->  nonvar(Value), Value = [_|_]
    ;   memberchk(Key, [total_runtime, cpu_time, user_time])
    ).

% Time limits. They count CPU time, as the game's clock does, and need no thread or signal.

time_out(Goal, Milliseconds, Result) :-
    statistics(cputime, Now),
    Deadline is Now + Milliseconds / 1000,
    hotbout_deadlines(Outer),
    set_prolog_flag(heartbeat, 256),
    % The heart beats only when a fact is proved, so a loop with no fact is cut off by its length.
    Inferences is max(1, ceiling(Milliseconds * 50000)),
    catch(( b_setval(hotbout_deadlines, [Deadline|Outer]),
            call_with_inference_limit(Goal, Inferences, Ending),
            b_setval(hotbout_deadlines, Outer),
            ( Ending == inference_limit_exceeded -> Outcome = time_out ; Outcome = success )
          ),
          hotbout_time_out(Deadline),
          Outcome = time_out),
    Result = Outcome.

call_with_time_limit(Seconds, Goal) :-
    Milliseconds is Seconds * 1000,
    time_out(once(Goal), Milliseconds, Outcome),
    ( Outcome == success -> true ; throw(time_limit_exceeded) ).

hotbout_deadlines(Deadlines) :-
    ( nb_current(hotbout_deadlines, Current) -> Deadlines = Current ; Deadlines = [] ).

prolog:heartbeat :-
    (   hotbout_deadlines(Deadlines),
        sort(Deadlines, [Earliest|_]),
        statistics(cputime, Now),
        Now >= Earliest
    ->  throw(hotbout_time_out(Earliest))
    ;   true
    ).
