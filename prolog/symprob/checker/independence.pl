:- module(symprob_checker_independence,
          [ independent/3               % +Context, +Events, +Given
          ]).
:- set_module(base(system)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(context).
:- use_module(logic, [gate/4, memo/4, node/4, note/3, noted/3]).
:- autoload(networks, [cited_network/2]).
:- autoload(separation, [separated/3]).

/** <module> Which events the base makes independent

The _mask_ of an event has a bit for each member of an `independent` statement
that the event is built on. The cells of a variable share its bit.
*/

%!  independent(+Context, +Events, +Given) is semidet.
%
%   True if Events are mutually independent given the event Given.

independent(Context, Events, Given) :-
    context_memory(Context, Memory),
    memo(Memory, independent(Events, Given), true, is_shown(Context, Events, Given)).

% They are d-separated in a network that a cited statement belongs to.
is_shown(Context, Events, Given) :-
    cited_network(Context, Network),
    separated(Network, Events, Given).
% A cited statement says so of its members, and no two of Events share one.
is_shown(Context, Events, Given) :-
    context_lines(Context, Lines),
    member(Line-independent(Members, Conditions), Lines),
    once(( memberchk(Given, Conditions) ; member(Own, Conditions), same_event(Context, and([]), Own, Given) )),
    context_memory(Context, Memory),
    memo(Memory, members(Line), true, forall(nth0(Place, Members, Member), cells_noted(Memory, Line, Place, Member))),
    foldl(apart(Context, Line), Events, 0, _).

% Two members may have equivalent cells.
cells_noted(Memory, Line, Place, Member) :-
    ( Member = values(Cells) -> true ; Cells = [Member] ),
    forall(member(Cell, Cells),
           ( node(Memory, plain, Cell, Node),
             ( noted(Memory, cell(Line, Node), Places) -> true ; Places = [] ),
             note(Memory, cell(Line, Node), [Place|Places])
           )).

% Without independent compounds, a statement speaks of its own members and of nothing built on them.
apart(Context, Line, Event, Used0, Used) :-
    (   context_law(Context, independent_compounds)
    ->  ( mask(Context, Line, Event, Mask), Used0 /\ Mask =:= 0 -> true ; cell_mask(Context, Line, Event, Mask) )
    ;   cell_mask(Context, Line, Event, Mask)
    ),
    Used0 /\ Mask =:= 0,
    Used is Used0 \/ Mask.

cell_mask(Context, Line, Event, Mask) :-
    context_memory(Context, Memory),
    node(Memory, plain, Event, Node),
    noted(Memory, cell(Line, Node), Places),
    member(Place, Places),
    Mask is 1 << Place.

% An event is built on what its inputs are, or is a cell, or the negation of one, or has a definition.
mask(Context, Line, Event, Mask) :-
    (   gate(Event, _, _, Inputs),
        foldl(with_input(Context, Line), Inputs, 0, Own)
    ;   cell_mask(Context, Line, Event, Own)
    ;   cell_mask(Context, Line, not(Event), Own)
    ;   Event = atom(Atom),
        proof_definition(Context, Atom, Meaning),
        context_memory(Context, Memory),
        memo(Memory, mask(Line, Atom), Own, mask(Context, Line, Meaning, Own))
    ),
    !,
    Mask = Own.

with_input(Context, Line, Input, Mask0, Mask) :-
    mask(Context, Line, Input, Own),
    Mask is Mask0 \/ Own.
