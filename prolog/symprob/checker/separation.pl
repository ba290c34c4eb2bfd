:- module(symprob_checker_separation,
          [ separated/3,                % +Network, +Events, +Given
            event_scope/3               % +Network, +Event, -Scope
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(context, [conjuncts//1, proof_definition/3]).
:- use_module(logic, [gate/4]).
:- use_module(networks).

/** <module> d-separation, for events that are built on a network's nodes

A set of nodes is the bits of an integer, and -1, which has every bit, stands for
something outside the network. The _scope_ of an event is the set of nodes that
its truth depends on. _Known_ is a list of `Event-Truth` pairs that a condition entails.
*/

%!  separated(+Network, +Events, +Given) is semidet.
%
%   True if Events are mutually independent given Given (Lauritzen and others, 1990).
%   The distribution of the nodes concerned and their ancestors is a product of
%   _factors_: one for each node with its parents, and one for each part of Given.
%   Once the nodes that Given fixes are taken out, no chain of factors may join two events.

separated(Network, Events, Given) :-
    phrase(conjuncts(Given), Conjuncts),
    phrase(foldl(known(Network), Conjuncts), Pairs),
    sort(Pairs, Known),
    foldl(with_fixed(Network), Known, 0, Fixed),
    maplist(part_scope(Network, Known), Known, Parts),
    maplist(scope(Network, Known), Events, Scopes),
    foldl(with_scope, Parts, 0, Seen),
    foldl(with_scope, Scopes, Seen, Concerned),
    Concerned >= 0,
    ancestral(Concerned, 0, Network, Parts, Factors),
    foldl(apart(Factors, Fixed), Scopes, 0, _).

% Where one value of a node holds, its others do not.
known(_, not(Event))  --> !, [Event-false].
known(Network, Event) -->
    [Event-true],
    findall(atom(Other)-false,
            ( owner(Network, Event, Place),
              network_node(Network, Place, Values, _),
              member(atom(Other), Values),
              atom(Other) \== Event
            )).

with_fixed(Network, Event-Truth, Fixed0, Fixed) :-
    (   owner(Network, Event, Place),
        ( Truth == true ; network_node(Network, Place, [Event, not(Event)], _) )
    ->  Fixed is Fixed0 \/ 1 << Place
    ;   Fixed = Fixed0
    ).

part_scope(Network, Known, Event-_, Scope) :-
    opened(Network, Known, Event, Residue),
    with_scope(Residue, 0, Scope).

% A factor for each node in Waiting, and for each of their ancestors, that has parents.
ancestral(Waiting, Done0, Network, Factors0, Factors) :-
    (   Waiting =:= 0
    ->  Factors = Factors0
    ;   Place is lsb(Waiting),
        network_node(Network, Place, _, Parents),
        foldl(with_place, [Place|Parents], 0, Family),
        Done is Done0 \/ 1 << Place,
        Next is (Waiting \/ Family) /\ \ Done,
        ( Parents == [] -> Factors1 = Factors0 ; Factors1 = [Family|Factors0] ),
        ancestral(Next, Done, Network, Factors1, Factors)
    ).

with_place(Place, Set0, Set) :-
    Set is Set0 \/ 1 << Place.

% The nodes that chains of factors join to Scope are not among those Used0 by the events before.
apart(Factors, Fixed, Scope, Used0, Used) :-
    Free is Scope /\ \ Fixed,
    partition(overlaps(Free), Factors, Touching, Others),
    (   Touching == []
    ->  Used0 /\ Free =:= 0,
        Used is Used0 \/ Free
    ;   foldl(with_scope, Touching, Free, Wider),
        apart(Others, Fixed, Wider, Used0, Used)
    ).

overlaps(A, B) :-
    A /\ B =\= 0.

%!  event_scope(+Network, +Event, -Scope) is semidet.

event_scope(Network, Event, Scope) :-
    scope(Network, [], Event, Scope).

scope(Network, Known, Event, Scope) :-
    residue(Network, Known, Event, Residue),
    with_scope(Residue, 0, Scope).

% Where Known holds, Residue is Event's truth, or else its scope. opened/4 ignores what is known of Event itself.
residue(Network, Known, Event, Residue) :-
    ( memberchk(Event-Truth, Known) -> Residue = Truth ; opened(Network, Known, Event, Residue) ).

opened(Network, Known, Event, Residue) :-
    (   gate(Event, Least, Most, Inputs)
    ->  maplist(residue(Network, Known), Inputs, Residues),
        foldl(tallied, Residues, 0-0, Fewest-Greatest),
        (   Least =< Fewest, Greatest =< Most    -> Residue = true
        ;   ( Greatest < Least ; Most < Fewest ) -> Residue = false
        ;   foldl(with_scope, Residues, 0, Residue)
        )
    ;   owner(Network, Event, Place)
    ->  Residue is 1 << Place
    ;   Event = atom(Atom),
        arg(1, Network, Context),
        proof_definition(Context, Atom, Meaning)
    ->  include(bears_on(Network, Event), Known, Own),
        network_memo(Network, residue(Atom, Own), Residue, residue(Network, Own, Meaning, Residue))
    ;   Residue = -1
    ).

% Only what is known within a gate's scope bears on it, so that cases share the work.
bears_on(Network, Gate, Event-_) :-
    network_memo(Network, scope(Gate), Scope, event_scope(Network, Gate, Scope)),
    network_memo(Network, scope(Event), Own, event_scope(Network, Event, Own)),
    overlaps(Scope, Own).

% The fewest and the most inputs that can be true.
tallied(Residue, Fewest0-Greatest0, Fewest-Greatest) :-
    ( Residue == true -> Fewest is Fewest0 + 1 ; Fewest = Fewest0 ),
    ( Residue == false -> Greatest = Greatest0 ; Greatest is Greatest0 + 1 ).

with_scope(Residue, Scope0, Scope) :-
    ( integer(Residue) -> Scope is Scope0 \/ Residue ; Scope = Scope0 ).
