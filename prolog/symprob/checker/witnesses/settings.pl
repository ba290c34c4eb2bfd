:- module(symprob_checker_settings,
          [ settings_reach/4            % +Base, +Settings, +End, -Left
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [exclude/3, foldl/5, include/3, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, member/2, sum_list/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subset/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../logic', [definitions/2, memo/4, node/4, note/3, noted/3, split/5, with_logic/4]).

/** <module> A witness that is given as a certainty for each atom in each case

Settings are `(Atom | Condition)-Value`. They stand for this model. Each has a
coin, and the coins are independent. An atom is true if, for one of its
settings, the condition holds and the coin shows heads. A partition's cell also
needs the cells before it to be false. Other atoms follow their definitions.

An atom's _ways_ are those `way(Condition, Earlier, Coin)`, and the model is
`model(Logic, Ways)`. An event's chance is read off its decision diagram.
*/

%!  settings_reach(+Base, +Settings, +End, -Left) is semidet.
%
%   True if the model gives End, which is `Question-Value`, and obeys Base. Left counts
%   the statements that speak of other atoms, or whose independence is not plain from the ways.

settings_reach(Base, Settings, (Event | Condition)-End, Left) :-
    sort(1, @<, Settings, Sorted),
    list_to_assoc(Sorted, Table),
    include(is_partition, Base, Partitions),
    foldl(way(Partitions, Table), Sorted, Pairs, 0, _),
    group_pairs_by_key(Pairs, Groups),
    list_to_assoc(Groups, Ways),
    maplist(meaning, Groups, Own),
    append(Own, Base, Bodies),
    definitions(Bodies, Meanings),
    Model = model(Logic, Ways),
    with_logic([], Meanings, Logic,
               ( coins_ordered(Groups, Logic),
                 node(Logic, all, and([Condition, Event]), _),
                 forall(member(_-way(_, _, Coin), Pairs), weighed(Logic, Coin)),
                 maplist(chance(Model), [Condition, and([Condition, Event])], [Given, Both]),
                 Given > 0,
                 abs(Both - End * Given) * 1_000_000_000 =< max(Both, End * Given),
                 exclude(held(Model, Base), Base, Others)
               )),
    length(Others, Left).

is_partition(partition(_)).

way(Partitions, Table, (Atom | Condition)-Value, Atom-way(Condition, Earlier, atom(coin(N, Heads))), N, Next) :-
    Atom = atom(_),
    Next is N + 1,
    (   member(partition(Cells), Partitions),
        append(Earlier, [Atom|_], Cells),
        maplist(setting(Table, Condition), Cells, Values),
        sum_list(Values, 1)
    ->  maplist(setting(Table, Condition), Earlier, Taken),
        sum_list(Taken, Sum),
        ( Value =:= 0 -> Heads = 0 ; Heads is Value rdiv (1 - Sum) )
    ;   Earlier-Heads = []-Value
    ),
    Heads =< 1.

setting(Table, Condition, Atom, Value) :-
    get_assoc((Atom | Condition), Table, Value).

meaning(Atom-Ways, definition(Atom, or(Events))) :-
    maplist(way_event, Ways, Events).

way_event(way(Condition, Earlier, Coin), and([Condition, not(or(Earlier)), Coin])).

% Diagrams stay small if a child's coins are met before its parents'. Those of roots can wait to be asked for.
coins_ordered(Groups, Logic) :-
    findall(Atom, ( member(_-Ways, Groups), member(way(Condition, _, _), Ways), sub_term(atom(Atom), Condition) ), Found),
    sort(Found, Parents),
    partition(is_among(Parents), Groups, Above, Childless),
    forall(( member(_-Ways, Childless), member(way(Condition, _, Coin), Ways), Condition \== and([]) ),
           weighed(Logic, Coin)),
    ( Childless == [] -> true ; coins_ordered(Above, Logic) ).

is_among(Atoms, atom(Atom)-_) :-
    ord_memberchk(Atom, Atoms).

weighed(Logic, Coin) :-
    Coin = atom(coin(_, Heads)),
    node(Logic, all, Coin, Node),
    split(Logic, [Node], Variable, _, _),
    note(Logic, heads(Variable), Heads).

% Fails if the event rests on anything but the coins.
chance(model(Logic, _), Event, Chance) :-
    node(Logic, all, Event, Node),
    node_chance(Logic, Node, Chance).

node_chance(Logic, Node, Chance) :-
    (   Node < 2
    ->  Chance = Node
    ;   memo(Logic, chance(Node), Chance,
             ( split(Logic, [Node], Variable, [IfFalse], [IfTrue]),
               noted(Logic, heads(Variable), Heads),
               node_chance(Logic, IfFalse, Low),
               node_chance(Logic, IfTrue, High),
               Chance is Low + Heads * (High - Low)
             ))
    ).

%   held(+Model, +Base, +Body)
%
%   Fails if the model cannot be held against Body, and throws `disobeyed` if it breaks it.

held(Model, _, judgement(Event, Condition, Lo-Hi, _)) :-
    maplist(chance(Model), [Condition, and([Condition, Event])], [Given, Both]),
    ( Lo * Given =< Both, Both =< Hi * Given -> true ; throw(disobeyed) ).
held(Model, _, ratio(query(A, C), query(B, D), Lo-Hi)) :-
    maplist(chance(Model), [and([C, A]), C, and([D, B]), D], [AC, GivenC, BD, GivenD]),
    GivenC * GivenD > 0,
    First is AC * GivenD,
    Second is BD * GivenC,
    ( Lo * Second =< First, ( Hi == unbounded ; First =< Hi * Second ) -> true ; throw(disobeyed) ).
held(Model, Base, partition(Cells)) :-
    held(Model, Base, judgement(count(1, 1, Cells), and([]), 1-1, _)).
held(Model, Base, definition(Name, Meaning)) :-
    held(Model, Base, judgement(iff(Name, Meaning), and([]), 1-1, _)).
held(Model, Base, parents(Child, Parents)) :-
    rests_on(Model, Child, Parents),
    forall(( member(Root, Parents), \+ memberchk(parents(Root, _), Base) ), rests_on(Model, Root, [])).
held(Model, _, independent(Members, Conditions)) :-
    maplist(atoms, Members, Sets),
    append(Sets, All),
    sort(All, Distinct),
    msort(All, Distinct),
    forall(( member(Member, Members), member(Condition, Conditions) ), left_to_coins(Model, Member, Condition)).

rests_on(Model, Node, Parents) :-
    atoms(Parents, Allowed),
    own_ways(Model, Node, Ways),
    forall(member(way(Condition, _, _), Ways), ( atoms(Condition, Used), ord_subset(Used, Allowed) )).

% Given is one of the member's own conditions, and rules out the rest.
left_to_coins(Model, Member, Given) :-
    own_ways(Model, Member, Ways),
    once(( member(way(Own, _, _), Ways), chance(Model, iff(Own, Given), 1) )),
    forall(member(way(Condition, _, _), Ways),
           ( Condition == Own ; chance(Model, and([Condition, Given]), 0) )).

% The ways of a node's atoms, if they make it depend on no other cell.
own_ways(model(_, Table), Node, Ways) :-
    ( Node = values(Cells) -> true ; Cells = [Node] ),
    maplist(ways_of(Table), Cells, Lists),
    append(Lists, Ways),
    forall(( member(way(_, Earlier, _), Ways), member(Cell, Earlier) ), memberchk(Cell, Cells)).

ways_of(Table, Atom, Ways) :-
    get_assoc(Atom, Table, Ways).

atoms(Term, Atoms) :-
    findall(Atom, sub_term(atom(Atom), Term), Found),
    sort(Found, Atoms).
