% swipl feature.pl FEATURE FILE ARGUMENT...: uses one feature of the pack, and prints the result.

:- use_module('../../prolog/symprob').
:- initialization(main, main).

main([Feature, File|Atoms]) :-
    file_base(File, Base),
    maplist(atom_string, Atoms, Arguments),
    once(used(Feature, Base, Arguments, Result)),
    print(Result),
    nl.

used(query,   Base, [Query], Interval) :- certainty(Base, Query, Interval).
used(explain, Base, [Query], done)     :- explain(Base, Query).
used(verify,  Base, [Proof], Verdict)  :- verify(Base, Proof, Verdict).
used(check,   Base, [], Clash)         :- ( clash(Base, Clash) ; Clash = none ).
used(ask,     Base, [Text], Goals)     :- term_string(Goal, Text), findall(Goal, ask(Base, Goal), Goals).
