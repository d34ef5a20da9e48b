% Plays Ataxx: a clone if there is one, and otherwise a jump.

main(Board, _Timeleft, Move) :-
    member(Distance, [1, 2]),
    cell(Board, FromRow, FromColumn, x),
    cell(Board, ToRow, ToColumn, -),
    Distance =:= max(abs(FromRow - ToRow), abs(FromColumn - ToColumn)),
    atomic_list_concat([FromRow, FromColumn, ToRow, ToColumn], Move).

cell(Board, Row, Column, Mark) :-
    nth1(Row, Board, Cells),
    nth1(Column, Cells, Mark).
