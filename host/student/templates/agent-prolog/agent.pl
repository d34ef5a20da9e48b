% main(+Board, +Timeleft, -Move)
%
% Board is a list of seven rows from the top, each a list of x (you), o (the opponent) and - (free).
% Timeleft is your CPU time in milliseconds. Move is an atom such as '1122': the row and column
% that a piece leaves, then those it reaches, counted from 1. You are never asked to pass.
%
% This agent takes the move that gains the most pieces at once.
main(Board, _Timeleft, Move) :-
    findall(Gain-Step, ( step(Board, Step), gain(Board, Step, Gain) ), Rated),
    max_member(_-step(FromRow/FromColumn, ToRow/ToColumn, _), Rated),
    atomic_list_concat([FromRow, FromColumn, ToRow, ToColumn], Move).

% A step of distance 1 is a clone, and one of distance 2 is a jump.
step(Board, step(From, To, Distance)) :-
    cell(Board, From, x),
    within(2, From, To, Distance),
    cell(Board, To, -).

gain(Board, step(_, To, Distance), Gain) :-
    findall(Flipped, ( within(1, To, Flipped, _), cell(Board, Flipped, o) ), Flips),
    length(Flips, Count),
    Gain is 2 * Count + 2 - Distance.

within(Reach, Row/Column, NearRow/NearColumn, Distance) :-
    Back is -Reach,
    between(Back, Reach, Down),
    between(Back, Reach, Across),
    NearRow is Row + Down, NearRow >= 1,
    NearColumn is Column + Across, NearColumn >= 1,
    Distance is max(abs(Down), abs(Across)).

cell(Board, Row/Column, Mark) :-
    nth1(Row, Board, Cells),
    nth1(Column, Cells, Mark).
