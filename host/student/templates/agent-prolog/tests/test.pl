run_tests :-
    Free = [-, -, -, -, -, -, -],
    main([[x, -, o, -, -, -, -], Free, [o, -, -, -, -, -, -], Free, Free, Free, Free], 1000, Move),
    (   Move == '1122'
    ->  writeln(ok)
    ;   format("it plays ~w, and misses the clone that flips two pieces~n", [Move]),
        halt(1)
    ).
