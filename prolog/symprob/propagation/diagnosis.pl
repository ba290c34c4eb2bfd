:- module(symprob_diagnosis,
          [ is_diagnosis/2              % +Bodies, +Question
          ]).
:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [is_set/1, member/2, subset/2]).

/** <module> Questions that Bayes' formula answers exactly

Hypotheses form a partition, and findings are judged only given one hypothesis
and are independent given each. Then the base rates and each likelihood can be
chosen apart, so the sharp form of Bayes' formula reaches both ends, and no
other rule can add to it.
*/

%!  is_diagnosis(+Bodies, +Question) is semidet.
%
%   True if Bodies say no more than that, and Question asks for a hypothesis given some findings.

is_diagnosis(Bodies, (Hypothesis | Evidence)) :-
    memberchk(partition(Cells), Bodies),
    maplist(subsumes_term(atom(_)), Cells),
    memberchk(Hypothesis, Cells),
    ( Evidence = and(Seen) -> true ; Seen = [Evidence] ),
    maplist(finding(Cells), Seen, Findings),
    is_set(Findings),
    once(( Findings = [_] ; member(independent(Members, Cells), Bodies), subset(Findings, Members) )),
    maplist(fits(Cells), Bodies).

fits(Cells, partition(Cells)).
fits(Cells, judgement(Event, Condition, _, _)) :-
    (   Condition == and([])
    ->  memberchk(Event, Cells)
    ;   memberchk(Condition, Cells),
        finding(Cells, Event, _)
    ).
fits(Cells, independent(Members, Cells)) :-
    maplist(finding(Cells), Members, Members).

finding(Cells, Literal, Atom) :-
    ( Literal = not(Atom) -> true ; Atom = Literal ),
    Atom = atom(_),
    \+ memberchk(Atom, Cells).
