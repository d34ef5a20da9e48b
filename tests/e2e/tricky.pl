% A secret comment. Each report/1 clause uses one feature that renaming could break.
:- dynamic counter/1, seen/2.
:- op(700, xfx, beats).
:- op(200, xfy, with).
:- table fibonacci/2.

counter(0).
rock beats scissors.
paper beats rock.

main :- forall(report(Result), (writeq(Result), nl)).

report(Winners) :- findall(Winner with Loser, Winner beats Loser, Winners).
report(colour-Colour) :- colour(Colour), \+ dull(Colour).
report(Scaled) :- maplist(scale(3), [1, 2], Scaled).
report(Sum) :- foldl([Item, Before, After]>>plus_twice(Item, Before, After), [1, 2], 0, Sum).
report(Product) :- call(scale, 4, 5, Product).
report(Kinds) :- setof(Kind, Other^(Kind beats Other), Kinds).
report(Count) :- bump, bump, counter(Count).
report(Learnt) :- assertz((learnt(Value) :- scale(2, 21, Value))), learnt(Learnt).
report(Pairs) :- assertz(seen(a, b)), findall(X-Y, seen(X, Y), Pairs), retractall(seen(_, _)).
report(Words) :- phrase((greeting(Words), ending), [hello, big, world, stop]).
report(Number) :- fibonacci(60, Number).
report(Caught) :- catch(risky, colour(Caught), true).
report(Own) :- last([1, 2], Own).
report(["text", 'It''s', 0'a, `ab`, - 1, -1, -(-), {a, b}, '$VAR'(1), 'é\n', [a|b], (a :- b)]).
report(Sign) :- sign_of(-3, Sign).
report(Sorted) :- predsort(by_length, [[1, 2], [3]], Sorted).
report(yes) :- current_predicate(scale/3), aggregate_all(count, colour(_), 3).

colour(red).
colour(grey).
colour(blue).
dull(grey).

scale(Factor, Value, Scaled) :- Scaled is Factor * Value.
plus_twice(Item, Before, After) :- After is Before + 2 * Item.
bump :- retract(counter(Old)), New is Old + 1, asserta(counter(New)).
risky :- throw(colour(thrown)).
last(_, not_the_librarys).
by_length(Order, Left, Right) :- length(Left, A), length(Right, B), compare(Order, A, B).

sign_of(Number, Sign), Number < 0 => Sign = minus.
sign_of(_, Sign) => Sign = plus.

fibonacci(Index, Index) :- Index < 2, !.
fibonacci(Index, Number) :-
    One is Index - 1, Two is Index - 2,
    fibonacci(One, A), fibonacci(Two, B), Number is A + B.

greeting(Words) --> [hello], words(Words).
words([Word|Words]) --> [Word], { \+ dull(Word) }, words(Words).
words([]) --> [].
ending --> [stop].
