-- The built-in rules. docs/rules.md explains the notation and the marks.
--
-- Each rule has two examples, which the tests run:
--   TEXT => CLAIM    is proved          TEXT >< CLAIM    is proved false          TEXT =/> CLAIM    is neither
-- A CLAIM that begins with the variable X is searched for in the TEXT.
-- `fires` comes out otherwise without the rule; `must_not_fire` is a near miss that it must leave alone.


-- Canonical forms. The first rule that matches replaces a node, in the text and in the claim.

INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire) VALUES

('canonical', 'distant-agent', 'A person after "by" is the agent of a passive, whatever stands between.',
 'V[passive](obl:*=N/NOUN(nmod:by=A:boy|child|girl|lady|man|person|woman), !obl:agent=_) <=> V(@N=N, obl:agent=A)',
 'Some cheese is being put on a pizza by a man. => A man is putting some cheese on a pizza.',
 'A cook put a pizza on a table by a man. =/> A man put a pizza on a table.'),

('canonical', 'passive-of-dative', 'The subject of a passive that keeps its object is the receiver.',
 'V:give|offer|award|grant|hand|send|show|pay|promise|lend|sell|teach|tell|assign[passive](nsubj:pass=X, obj=Y)
  <=> V[!passive](obl:to=X, obj=Y)',
 'The pupil was given a book. => A book was given to the pupil.',
 'The pupil was given a book. =/> The pupil gave a book.'),

('canonical', 'passive-to-active', 'The agent of a passive is its subject.',
 'V[passive](nsubj:pass=X, obl:agent=Y, !obj=_) <=> V[was-passive, !passive](nsubj=Y, obj=X)',
 'The letter was signed by the mayor. => The mayor signed the letter.',
 'The mayor was thanked by the clerk. =/> The mayor thanked the clerk.'),

('canonical', 'agentless-passive', 'The subject of a passive is its object.',
 'V[passive](nsubj:pass=X, !obj=_) <=> V[was-passive, !passive](obj=X)',
 'The police arrested the thief. => The thief was arrested.',
 'The police arrested the thief. =/> The police were arrested.'),

('canonical', 'agent', 'An agent left over from such a passive is the subject.',
 'V/VERB[!passive, !was-passive](obl:agent=X, !nsubj=_) <=> V(nsubj=X)',
 'The pupil was given a book by the teacher. => The teacher gave a book to the pupil.',
 'The pupil was given a book by the teacher. =/> The pupil gave a book to the teacher.'),

('canonical', 'benefactive', 'The first of two objects is the one for whom a thing is made or got.',
 'V:bake|build|buy|cook|fetch|find|get|knit|make|order|pour|prepare|reserve|save(iobj=X, obj=Y) <=> V(obl:for=X, obj=Y)',
 'The cook prepared the guests a meal. => A meal was prepared for the guests.',
 'The father bought the girl a kite. =/> The father bought the girl.'),

('canonical', 'dative', 'The first of two objects is the receiver.',
 'V(iobj=X, obj=Y) <=> V(obl:to=X, obj=Y)',
 'The clerk sent the customer a bill. => The clerk sent a bill to the customer.',
 'The clerk sent the customer a bill. =/> The customer sent a bill to the clerk.'),

('canonical', 'measure', 'A bare measure is an object.',
 'V/VERB(obl=M[amount], !obj=_) <=> V(obj=M)',
 'Eva ran more than 3 km on Monday. => Eva did run more than 2 km.',
 'Eva ran for 3 hours. =/> Eva ran 3 km.'),

('canonical', 'going-to', '"Is going to" is the future.',
 'go[present, progressive](nsubj=X, xcomp=V/VERB[!passive]) <=> V[future](nsubj=X)',
 'The mill is going to close. => The mill will close.',
 'The mill is going to close. =/> The mill closed.'),

('canonical', 'never', '"Never" is "not ever".',
 'V(advmod=N:never) <=> V(advmod=N:not/PART, advmod=ever/ADV)',
 'The guest never paid the bill. => The guest did not pay the bill.',
 'The guest never paid the bill. =/> The guest did not pay.'),

('canonical', 'zero', '"Zero" is "no".',
 'N/NOUN[plural](nummod|compound=D:0|zero) <=> N(det=D:no/DET[!amount, !name])',
 'Zero patients died. >< Some patients died.',
 'Ten patients died. => Some patients died.'),

('canonical', 'no-one', '"No one" is "no person".',
 'N:one(det=D:no) <=> N:person/NOUN(det=D)',
 'No one entered the garden. => No child entered the garden.',
 'No child entered the garden. =/> No one entered the garden.'),

('canonical', 'people', 'People are persons.',
 'N:people/NOUN <=> N:person/NOUN[plural, !singular]',
 'Men left the hall. => People left the hall.',
 'Dogs left the hall. =/> People left the hall.'),

('canonical', 'with-no', '"With no" is "without", and denies nothing else.',
 'H(nmod:with=N/NOUN(det=no, !conj:*=_)) <=> H(nmod:without=N)',
 'A man with no shirt is holding a ball. => A man is holding a ball.',
 'A man with no shirt is holding a ball. =/> A man with a shirt is holding a ball.'),

('canonical', 'doing-with-no', 'So it is after a verb.',
 'V:!agree|associate|collide|compare|compete|comply|deal|interfere|meet|share|speak|talk(obl:with=N/NOUN(det=no, !conj:*=_), !advmod=not) <=> V(obl:without=N)',
 'Eva left with no coat. => Eva left.',
 'Eva left with no coat. =/> Eva left with a coat.'),

('canonical', 'shared-auxiliary', '"Is singing and is dancing" needs only one "is".',
 'V[present, progressive, !passive, !was-passive](conj:and=W[present, progressive, !was-passive](!nsubj:*=_, !expl=_, !advmod=not), !advmod=not)
  <=> V(conj:and=W[!tensed])',
 'There is no man singing a song and playing a guitar. >< A man is singing a song and is playing a guitar.',
 'Eva is not singing and is dancing. =/> Eva is singing.'),

('canonical', 'negative-determiner', 'A "no" on an argument negates its clause.',
 'V/VERB(nsubj:*|obj|iobj|obl:*|xcomp=N(det=D:no|neither, !conj:and|conj:nor=_, !conj:or=_/PROPN|PRON, !conj:or=_(det|nummod=_)),
         !advmod=not, !conj:*=_/VERB[!tensed])
  <=> V(advmod=D:not/PART, @N=N(det=any/DET))',
 'The house has no garden. => The house does not have a garden.',
 'The house has no large garden. =/> The house does not have a garden.'),

('canonical', 'negated-quantifier', 'The "not" of "not every" negates the clause.',
 'V/VERB(nsubj:*|obj=N/NOUN(advmod=D:not, det:*=Q, !conj:*=_), !advmod=not) <=> V(advmod=D, @N=N(@Q=Q))',
 'Not every student passed. >< Every student passed.',
 'Not every student passed. =/> No student passed.'),

('canonical', 'neither-nor', '"Neither A nor B" is "not A or B".',
 'V/VERB(nsubj:*|obj|obl:*|xcomp=N(cc:*|det=D:neither, conj:nor=M), !advmod=not) <=> V(advmod=D:not/PART, @N=N(conj:or=M))',
 'The shop sells neither bread nor milk. >< The shop sells milk.',
 'The shop sells neither bread nor milk. =/> The shop sells cheese.'),

('canonical', 'predeterminer', '"All the" has two determiners.',
 'N(det:predet=D:all|both) <=> N(det=D)',
 'All the students passed. => Every student passed.',
 'Half the students passed. =/> Every student passed.'),

('canonical', 'floating-all', '"The guests all" is "all the guests".',
 'V(nsubj=N[plural], advmod=Q:all|both|each) <=> V(nsubj=N(det=Q/DET))',
 'The guests all left. => Every guest left.',
 'The young guests all left. =/> Every guest left.'),

('canonical', 'shared-universal', '"Every cook and waiter" is every cook and every waiter.',
 'N(det=D:every|each, conj:and|conj:or=M/NOUN[singular](!det=_, !nummod=_, !nmod:poss=_)) <=> N(det=D, conj:and=M(det=every/DET))',
 'Every nurse and doctor attended the meeting. => Every doctor attended the meeting.',
 'A nurse or doctor attended the meeting. =/> Every doctor attended the meeting.'),

('canonical', 'a-few', '"A few" is not "few".',
 'N(amod|nummod=Q:few(det=a)) <=> N(det=Q:several/DET)',
 'A few tall students passed. => Several students were passing.',
 'A few students passed. =/> Few students passed.'),

('canonical', 'a-few-apart', 'Nor is it where the article is taken for the noun''s.',
 'N(det=a, amod=Q:few) <=> N(det=Q:several/DET)',
 'A few young members are from Sweden. => Several members are from Sweden.',
 'A few members are from Sweden. =/> Few members are from Sweden.'),

('canonical', 'quantifying-adjective', 'Some adjectives are determiners.',
 'N/NOUN(amod=Q:many|most|few|several|much|numerous, !det=_, !nmod:poss=_) <=> N(det=Q/DET[!superlative])',
 'Few students passed. => Few tall students passed.',
 'The few students passed. =/> The few tall students passed.'),

('canonical', 'a-lot-of', '"A lot of" is "many".',
 'Q:lot(det=a, nmod:of=N/NOUN[plural]) <=> N(det=Q:many/DET[!singular])',
 'A lot of students passed. => Many students passed.',
 'A lot of students passed. =/> All students passed.'),

('canonical', 'a-lot-of-stuff', 'Or "much".',
 'Q:lot(det=a, nmod:of=N/NOUN[singular]) <=> N(det=Q:much/DET[!singular])',
 'Eva spends a lot of time at home. => Eva spends time at home.',
 'Eva spends time at home. =/> Eva spends a lot of time at home.'),

('canonical', 'partitive', 'In "most of the votes" the noun is the head.',
 'Q:all|any|both|each|few|many|most|several|some(nmod:of=N/NOUN(det=the), !det=_) <=> N(det=Q/DET[!superlative, !singular, !plural])',
 'Some of the guests left. => Some guests left.',
 'Some of the guests left. =/> The guests left.'),

('canonical', 'none-of', '"None of the guests" is "no guests".',
 'Q:none|neither(nmod:of=N/NOUN(det=the)) <=> N(det=Q:no/DET[!singular])',
 'None of the guests left. >< Some guests left.',
 'None of the young guests left. =/> Some guests left.'),

('canonical', 'counted-partitive', 'In "two of the guests" the noun is the head.',
 'Q/NUM[amount](nmod:of=N/NOUN[plural](det=the, !nummod=_)) <=> N(nummod=Q)',
 'Three of the guests left. => Three guests left.',
 'Three of the guests left. =/> The guests left.'),

('canonical', 'more', '"More" makes a comparative.',
 'A/ADJ|ADV(advmod=more) <=> A[comparative]',
 'The ring is more expensive than the watch. >< The watch is more expensive than the ring.',
 'The ring is more expensive than the watch. =/> The watch is expensive.'),

('canonical', 'most', '"Most" makes a superlative.',
 'A/ADJ|ADV(advmod=most) <=> A[superlative]',
 'Lind is the most famous singer in Sweden. =/> Lind is the most famous singer.',
 'Lind is the most famous singer in Sweden. => Lind is a singer.'),

('canonical', 'less', '"Less ... than" is the converse of "more ... than".',
 'be(nsubj=X, xcomp=A/ADJ(advmod=less, obl:than=Y)) <=> be(nsubj=Y, xcomp=A[comparative](obl:than=X))',
 'The watch is less expensive than the ring. => The ring is more expensive than the watch.',
 'The watch is less expensive than the ring. =/> The watch is expensive.'),

('canonical', 'progressive-relative', '"Who is sleeping" is "sleeping".',
 'N(acl:relcl=V[progressive, !future](nsubj=who|that|which, !aux=_)) <=> N(acl=V[!tensed])',
 'The police questioned every man who was standing outside. => The police questioned every man standing outside.',
 'The police questioned every man who was standing outside. =/> The police questioned every man.'),

('canonical', 'adjectival-relative', '"A child who is young" is "a young child".',
 'N/NOUN(acl:relcl=be(nsubj=who|that|which, xcomp=A/ADJ)) <=> N(amod=A)',
 'The nurse fed every child who was hungry. => The nurse fed every hungry child.',
 'The nurse fed every child who was not hungry. =/> The nurse fed every hungry child.'),

('canonical', 'prepositional-relative', '"A dog that is in the yard" is "a dog in the yard".',
 'N/NOUN(acl:relcl=be(nsubj=who|that|which, obl:*=P)) <=> N(@P=P)',
 'Every dog that was in the yard barked. => Every dog in the yard barked.',
 'Every dog that was not in the yard barked. =/> Every dog in the yard barked.'),

('canonical', 'material', '"A bowl made of glass" is "a glass bowl".',
 'N/NOUN(acl=make[passive](obl:of=M/NOUN(!det=_, !nummod=_, !conj:*=_))) <=> N(compound=M)',
 'Eva crossed a rope bridge. => Eva crossed a bridge made of rope.',
 'Eva crossed a rope bridge. =/> Eva crossed a bridge made of stone.'),

('canonical', 'dimension', '"A dog of large size" is "a large dog".',
 'N/NOUN(nmod:of=age|color|colour|height|shape|size(amod=A/ADJ)) <=> N(amod=A)',
 'A dog of large size barked. => A large dog barked.',
 'A dog of large size barked. =/> A small dog barked.'),

('canonical', 'dressed-in', '"Dressed in black" is "in black".',
 'N(acl=clothe|dress[passive](obl:in=C)) <=> N(nmod:in=C)',
 'A skier in black fell. => A skier dressed in black fell.',
 'A skier in black fell. =/> A skier dressed in white fell.'),

('canonical', 'coloured', '"Blue coloured" is "blue".',
 'N(amod=colored|coloured(amod|advmod|compound=C:black|blue|brown|gray|green|grey|orange|pink|purple|red|white|yellow)) <=> N(amod=C)',
 'A person in a blue jacket is jumping. => A person in a blue colored jacket is jumping.',
 'A man in a jacket fell. =/> A man in a colored jacket fell.'),

('canonical', 'coat', '"A dog with a white coat" is "a white dog".',
 'N:cat|dog|horse|kitten|puppy(nmod:with=coat(det=a, amod=C:black|brown|gray|grey|tan|white)) <=> N(amod=C)',
 'A white dog barked. => A dog with a white coat barked.',
 'A white man left. =/> A man with a white coat left.'),

('canonical', 'coloured-in', '"A car coloured in red" is "a red car".',
 'N/NOUN(acl=color|colour[passive](obl:in|xcomp|advmod=C)) <=> N(amod=C)',
 'Eva sold a red car. => Eva sold a car colored in red.',
 'Eva sold a red car. =/> Eva sold a car colored in blue.'),

('canonical', 'existential-bare', '"There are dogs" is about some dogs, not about the kind.',
 'be(expl=there, nsubj=N/NOUN(acl:*=C, !det=_, !nummod=_, !nmod:poss=_, !amod=many|few)) <=> be(expl=there, nsubj=N(det=some/DET, @C=C))',
 'Some Swedish tenors sing opera. => There are tenors who sing opera.',
 'There are tenors who sing opera. =/> Tenors sing opera.'),

('canonical', 'existential-passive', '"There is a rope being climbed" is "a rope is being climbed".',
 'be(expl=there, nsubj=N(acl=V[progressive, passive](!nsubj:*=_))) <=> V(nsubj:pass=N)',
 'There is no rope being climbed by a man. >< A man is climbing a rope.',
 'There is no rope being climbed by a man. =/> A woman is climbing a rope.'),

('canonical', 'existential-participle', '"There is a dog barking" is "a dog is barking".',
 'be(expl=there, nsubj=N(acl=V[progressive](!nsubj=_))) <=> V(nsubj=N)',
 'There is no man slicing a tomato. >< A man is slicing a tomato.',
 'There is no old man slicing a tomato. =/> A man is slicing a tomato.'),

('canonical', 'existential-relative', '"There is a dog that barks" is "a dog barks".',
 'be(expl=there, nsubj=N(acl:relcl=V(nsubj|obj=P:who|that|which, !advmod=not))) <=> V(@P=N)',
 'A singer won the prize. => There was a singer who won the prize.',
 'A singer won the prize. =/> There was a dancer who won the prize.'),

('canonical', 'existential-place', '"There is a dog in the yard" is "a dog is in the yard".',
 'be(expl=there, nsubj=N(nmod:in|nmod:on|nmod:at|nmod:under|nmod:near|nmod:behind=P)) <=> be(expl=there, nsubj=N, @P=P)',
 'There is no dog in the yard. >< A dog is in the yard.',
 'There is a dog in the yard. =/> A dog is in the house.'),

('canonical', 'cleft', '"It was Ann who left" is "Ann left".',
 'be(nsubj|expl=it, xcomp=N[name](acl:relcl=V(nsubj|obj=P:who|whom|that))) <=> V(@P=N)',
 'Maria did not sign the letter. => It was not Maria who signed the letter.',
 'It was not Maria who signed the letter. =/> Peter signed the letter.'),

('canonical', 'inverted-copula', 'A name is the subject of what identifies it.',
 'be(nsubj=D/NOUN(det=the), xcomp=N[name]) <=> be(nsubj=N, xcomp=D(det=the))',
 'The capital of Norway is Oslo. => Oslo is the capital of Norway.',
 'The capital of Norway is Oslo. =/> Norway is the capital of Oslo.'),

('canonical', 'place-in-place', 'In "Bergen, Norway" the first lies in the second.',
 'N[name](appos=P[place]) <=> N(nmod:in=P)',
 'The firm opened an office in Bergen, Norway. => Bergen is in Norway.',
 'The firm opened an office in Bergen, Norway. =/> Bergen is Norway.');

WITH stranded (preposition, doing, done) AS (VALUES
  ('at', 'looked', 'looked'), ('to', 'spoke', 'spoken'), ('for', 'cared', 'cared'), ('with', 'dealt', 'dealt'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'canonical', format('passive-%s', preposition), 'The subject of a passive is the object of a preposition that is left over.',
       format('V[was-passive](obj=X, obl=%s/ADP) <=> V(obl:%s=X)', preposition, preposition),
       format('The guest was %s %s by the cook. => The cook %s %s the guest.', done, preposition, doing, preposition),
       format('The guest was %s %s by the cook. =/> The guest %s %s the cook.', done, preposition, doing, preposition)
FROM stranded;

WITH pronouns (id, words, determiner, noun, fires, must_not_fire) AS (VALUES
  ('nobody', 'nobody|noone', 'no', 'person', 'Nobody left. => No child left.', 'No child left. =/> Nobody left.'),
  ('somebody', 'somebody|someone', 'some', 'person', 'Somebody left. => A person was leaving.', 'Somebody left. =/> A child left.'),
  ('anybody', 'anybody|anyone', 'any', 'person', 'Ann did not see anybody. => Ann did not see a child.', 'Ann did not see a child. =/> Ann did not see anybody.'),
  ('everybody', 'everybody|everyone', 'every', 'person', 'Everyone left. => Every child left.', 'Every child left. =/> Everyone left.'),
  ('nothing', 'nothing', 'no', 'thing', 'Ann ate nothing. >< Ann ate an apple.', 'Ann ate no apple. =/> Ann ate nothing.'),
  ('something', 'something', 'some', 'thing', 'Ann ate an apple. => Ann ate something.', 'Ann ate something. =/> Ann ate an apple.'),
  ('anything', 'anything', 'any', 'thing', 'Ann did not eat anything. >< Ann ate an apple.', 'Ann did not eat an apple. =/> Ann did not eat anything.'),
  ('everything', 'everything', 'every', 'thing', 'Ann sold everything. => Ann sold every book.', 'Ann sold every book. =/> Ann sold everything.'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'canonical', id, 'An indefinite pronoun is a determiner and a noun.',
       format('N:%s <=> N:%s/NOUN(det=%s/DET)', words, noun, determiner), fires, must_not_fire
FROM pronouns;


-- Other forms of a sentence, and the statements inside it. Whether such a statement is asserted,
-- denied or only mentioned is decided by the annotations further down.

INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire) VALUES

('syntactic', 'conjunct-order', 'Conjuncts may change places.',
 'X/NOUN|PROPN|PRON|ADJ|ADV|NUM[!moved](conj:and|conj:or=Y/NOUN|PROPN|PRON|ADJ|ADV|NUM, !det=most|many|few|no, !nummod=_[at-most])
  <=> Y[moved](@Y=X[moved])',
 'The cook bought onions and carrots. => The cook bought carrots.',
 'The cook bought onions or carrots. =/> The cook bought carrots.'),

('syntactic', 'infinitive-order', 'Conjoined infinitives may change places.',
 'X/VERB[!moved, !tensed](conj:and|conj:or=Y/VERB[!tensed](!nsubj=_, !aux=_), !nsubj=_, !aux=_, !advmod=not)
  <=> Y[moved](@Y=X[moved])',
 'Tom wants to sell the house and buy a boat. => Tom wants to buy a boat.',
 'Tom wants to sell the house or buy a boat. =/> Tom wants to buy a boat.'),

('syntactic', 'apposition-order', 'A phrase and its apposition may change places.',
 'N/NOUN|PROPN[!moved](appos=A/NOUN|PROPN(!conj:*=_, !advmod=not), !conj:*=_, !det=no|every|all|most|few|any) <=> A[moved](appos=N[moved])',
 'The police arrested the driver, a student. => The police arrested a student.',
 'Ada Brandt met the mayor, a lawyer. =/> The mayor met a lawyer.'),

('syntactic', 'apposition', 'An apposition says what its head is.',
 'N/NOUN|PROPN(appos=A/NOUN|PROPN) +> be/VERB(nsubj=N, xcomp=A)',
 'Karl Berg, a lawyer, left early. => Karl Berg is a lawyer.',
 'Karl Berg met Eva Lund, a lawyer. =/> Karl Berg is a lawyer.'),

('syntactic', 'title', 'A title before a name is an apposition.',
 'N[person](compound=T:!mr|mr.|mrs|mrs.|ms|ms.|miss|sir|st.|ex|then/NOUN|PROPN, !amod=_, !conj:*=_, !det=_) <=> T/NOUN[!name](det=the/DET, appos=N)',
 'Senator Karl Berg resigned. => Karl Berg is a senator.',
 'Former senator Karl Berg resigned. =/> Karl Berg is a senator.'),

('syntactic', 'relative-clause', 'A relative clause is a statement about its noun.',
 'N(acl:relcl=V(nsubj:*|obj|obl:*=P:who|whom|which|that)) +> V(@P=N)',
 'The firm hired a cook who speaks Dutch. => A cook speaks Dutch.',
 'The firm hired no cook who speaks Dutch. =/> A cook speaks Dutch.'),

('syntactic', 'relative-without-pronoun', 'A relative clause with no pronoun lacks its object.',
 'N(acl:relcl=V:!be(nsubj=S, !obj=_, !ccomp=_, !xcomp=_, !*=who|whom|which|that|where|when|why, !obl=_/ADP, !nsubj=_(nmod:poss=whose), !obl:*=_(nmod:poss=whose)))
  +> V(nsubj=S, obj=N)',
 'The book the teacher recommended is long. => The teacher recommended the book.',
 'The town where the teacher left is small. =/> The teacher left the town.'),

('syntactic', 'relative-whose', '"Whose" stands for the noun as a possessor.',
 'N(acl:relcl=V(nsubj:*|obj=O(nmod:poss=whose))) +> V(@O=O(nmod:poss=N))',
 'We met the farmer whose barn collapsed. => The farmer''s barn collapsed.',
 'We met the farmer whose barn collapsed. =/> The farmer collapsed.'),

('syntactic', 'relative-where', '"Where" stands for the noun as a place.',
 'N(acl:relcl=V(advmod=where)) +> V(obl:in=N)',
 'Eva visited Bergen, where Karl works. => Karl works in Bergen.',
 'Eva visited Bergen, where Karl works. =/> Eva works in Bergen.'),

('syntactic', 'active-participle', 'A participle is a statement about its noun.',
 'N(acl|amod=V/VERB[progressive](!nsubj=_)) +> V(nsubj=N)',
 'The police stopped a man carrying a ladder. => A man was carrying a ladder.',
 'The police stopped a man carrying a ladder. =/> The police were carrying a ladder.'),

('syntactic', 'passive-participle', 'A past participle is a passive statement about its noun.',
 'N(acl|amod=V/VERB[passive](!nsubj:*=_)) +> V(nsubj:pass=N)',
 'The museum shows a vase found by a farmer. => A farmer found a vase.',
 'The museum shows a vase found by a farmer. =/> The museum found a vase.'),

('syntactic', 'embedded-clause', 'A clause with its own subject is a statement.',
 '_(ccomp|csubj|advcl:*|parataxis|conj:and|acl=C/VERB(nsubj=S)) +> C(nsubj=S)',
 'The guests left because the band stopped. => The band stopped.',
 'The guests will leave if the band stops. =/> The band stops.'),

('syntactic', 'embedded-passive', 'So is a passive with its own subject.',
 '_(ccomp|csubj|advcl:*|parataxis|conj:and|acl=C/VERB[was-passive](!nsubj=_)) +> C',
 'The guests left because the hall was flooded. => The hall was flooded.',
 'The guests feared that the hall was flooded. =/> The hall was flooded.'),

('syntactic', 'extraposed-clause', '"It is true that" needs no "it".',
 'be(expl=it, csubj=C, xcomp=A/ADJ) <=> be(xcomp=A(ccomp=C))',
 'It is true that the band stopped. => The band stopped.',
 'It is possible that the band stopped. =/> The band stopped.'),

('syntactic', 'object-control', 'The object of a verb is the subject of its infinitive.',
 'V:!promise(obj=S, xcomp|advcl:from|advcl:into=W/VERB[!passive](!nsubj=_)) +> W(nsubj=S)',
 'The storm forced the crew to abandon the ship. => The crew abandoned the ship.',
 'The storm forced the crew to abandon the ship. =/> The storm abandoned the ship.'),

('syntactic', 'accusation', 'Who is accused or convicted of a deed is its subject.',
 'accuse|acquit|charge|convict|indict|suspect(obj=S, advcl:of|advcl:with|advcl:for=W/VERB[!passive](!nsubj=_)) +> W(nsubj=S)',
 'Tom was convicted of killing Karl. => Tom killed Karl.',
 'Tom is suspected of killing Karl. =/> Tom killed Karl.'),

('syntactic', 'adjective-control', 'The subject of "be able" is that of its infinitive.',
 'be(nsubj=S, xcomp=_/ADJ(xcomp=W/VERB[!passive](!nsubj=_))) +> W(nsubj=S)',
 'The crew was unable to land. >< The crew landed.',
 'The crew was eager to land. =/> The crew landed.');

-- A verb without a subject borrows that of the verb above it, each in either voice.
WITH
  links (id, relations, guard) AS (VALUES
    ('conjoined-verb', 'conj:and', ''),
    ('adverbial-participle', 'advcl|advcl:after|advcl:before|advcl:by|advcl:despite|advcl:in|advcl:while|advcl:without', ''),
    ('subject-control', 'xcomp|advcl:from', ', !obj=_')),
  voices (id, above, below, role) AS (VALUES
    ('', 'V[!was-passive](nsubj=S', '!passive', 'nsubj'),
    ('-to-passive', 'V[!was-passive](nsubj=S', 'passive', 'nsubj:pass'),
    ('-from-passive', 'V[was-passive](obj=S', '!passive', 'nsubj'),
    ('-both-passive', 'V[was-passive](obj=S', 'passive', 'nsubj:pass')),
  examples (id, fires, must_not_fire) AS (VALUES
    ('conjoined-verb', 'Eva locked the door and left the house. => Eva left the house.',
     'Eva may lock the door and leave the house. =/> Eva left the house.'),
    ('conjoined-verb-to-passive', 'The thief ran and was arrested. => The thief was arrested.',
     'The thief ran and was arrested. =/> The thief arrested someone.'),
    ('conjoined-verb-from-passive', 'The thief was caught by a guard and admitted the crime. => The thief admitted the crime.',
     'The thief was caught by a guard and admitted the crime. =/> A guard admitted the crime.'),
    ('conjoined-verb-both-passive', 'The thief was arrested and charged. => The thief was charged.',
     'The thief was arrested or charged. =/> The thief was charged.'),
    ('adverbial-participle', 'Eva left after signing the form. => Eva signed the form.',
     'Eva left before signing the form. =/> Eva signed the form.'),
    ('adverbial-participle-to-passive', 'Founded in 1990, the firm makes boats. => The firm was founded in 1990.',
     'If sold in 2030, the firm will make boats. =/> The firm will be sold in 2030.'),
    ('adverbial-participle-from-passive', 'The driver was fined after hitting a fence. => The driver hit a fence.',
     'The driver was fined by a judge after hitting a fence. =/> A judge hit a fence.'),
    ('adverbial-participle-both-passive', 'The driver was fined after being stopped. => The driver was stopped.',
     'The driver was fined by a judge after being stopped. =/> A judge was stopped.'),
    ('subject-control', 'The crew managed to land. => The crew landed.',
     'The crew hoped to land. =/> The crew landed.'),
    ('subject-control-to-passive', 'The thief failed to be noticed. >< The thief was noticed.',
     'The thief hoped to be noticed. =/> The thief was noticed.'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'syntactic', examples.id, 'A verb without a subject shares that of its head.',
       format('%s, %s=W/VERB[%s, !was-passive](!nsubj:*=_, !expl=_, !advmod=when|where|how|why)%s) +> W(%s=S)', above, relations, below, guard, role),
       fires, must_not_fire
FROM links JOIN voices JOIN examples ON examples.id = links.id || voices.id
ORDER BY examples.id;


-- Annotations: what may be dropped.

INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire) VALUES

('annotation', 'modifier', 'A modifier narrows its head, and holds if its head does.',
 '_(amod|advmod|compound|nummod|nmod:*|obl:*|acl|acl:relcl|conj:and=_{optional, true})',
 'A tall man opened the door slowly. => A man opened the door.',
 'No tall man opened the door. =/> No man opened the door.'),

('annotation', 'argument', 'What takes part in an event exists if the event does.',
 '_(nsubj:*|obj|iobj=_{true})',
 'A cook who speaks Dutch left. => A cook speaks Dutch.',
 'The firm did not find a cook who speaks Dutch. =/> A cook speaks Dutch.'),

('annotation', 'agent-unsaid', 'The agent of a verb with an object may go unsaid, as in a passive.',
 '_/VERB(nsubj=_{optional}, obj=_)',
 'A guard stopped the driver. => The driver was stopped.',
 'A guard did not stop the driver. =/> The driver was not stopped.'),

('annotation', 'object-unsaid', 'Some verbs keep their meaning without their object.',
 'answer|attack|bake|call|clean|cook|dance|draw|drink|drive|eat|enter|explore|fight|follow|help|hunt|knit|lead|learn|leave
  |lose|marry|paint|pay|perform|phone|play|practice|practise|read|recite|rehearse|ride|sew|sing|smoke|speak|steal|study
  |teach|telephone|type|understand|visit|watch|win|write/VERB(nsubj=_, obj=_{optional})',
 'The team won the match. => The team won.',
 'The boy broke the window. =/> The boy broke.'),

('annotation', 'circumstance', 'A clause of time, cause, means or purpose narrows its head.',
 '_(advcl|advcl:to|advcl:in_order_to|advcl:so_that|advcl:so|advcl:for|advcl:as|advcl:before|advcl:until|advcl:in|advcl:by
    |advcl:after|advcl:because|advcl:since|advcl:while|advcl:although|advcl:though|advcl:even_though|advcl:despite
    |advcl:whereas|advcl:without|advcl:in_case|advcl:whether|advcl:instead_of|acl:to|acl:of|acl:for=_{optional})',
 'The guests left before the band played. => The guests left.',
 'The guests will leave unless the band plays. =/> The guests will leave.'),

('annotation', 'aside', 'An apposition or a remark may be left out anywhere.',
 '_(appos|parataxis|discourse|vocative=_{aside, true})',
 'Ada Brandt, the mayor, did not resign. => Ada Brandt did not resign.',
 'Ada Brandt did not resign. =/> Ada Brandt, the mayor, did not resign.'),

('annotation', 'connective', 'A connective ties a sentence to the one before, and may be left out anywhere.',
 '_(advmod=also|however|moreover|meanwhile|therefore|thus|furthermore|nevertheless|indeed|actually|really|certainly
    |definitely|clearly|obviously|fortunately|unfortunately|"of course"{aside})',
 'However, the mayor did not resign. => The mayor did not resign.',
 'The mayor did not resign quietly. =/> The mayor did not resign.'),

('annotation', 'remark-on-name', 'A relative clause adds nothing to who a name stands for.',
 '_[name](acl:relcl|acl=_{aside})',
 'The board did not elect Eva Lund, who owns the mill. => The board did not elect Eva Lund.',
 'The board did not elect a woman who owns a mill. =/> The board did not elect a woman.'),

('annotation', 'own', '"Own" only stresses a possessor.',
 '_(nmod:poss=_, amod=own{idle})',
 'Eva sold her car. => Eva sold her own car.',
 'Eva sold a car. =/> Eva sold her own car.'),

('annotation', 'now', 'In the present, "currently" says nothing.',
 '_[present](advmod=currently|presently{idle})',
 'Norvik has a factory in Oslo. => Norvik currently has a factory in Oslo.',
 'Norvik had a factory in Oslo. =/> Norvik currently has a factory in Oslo.'),

('annotation', 'at-least-a-few', '"At least" adds nothing to "a few".',
 'few|several(obl:at=least{idle})',
 'A few young members are from Sweden. => At least a few members are from Sweden.',
 'Few young members are from Sweden. =/> At least a few members are from Sweden.'),

('annotation', 'article', 'Articles say nothing of their own.',
 '_(det=a|an|the|some{idle}(!*=_))',
 'The cook bought some onions. => The cook bought onions.',
 'The cook bought some onions. =/> The cook bought all onions.'),

('annotation', 'existential-there', '"There is" with a place is just "is".',
 'be(expl=there{idle}, obl:*|nmod:*=_)',
 'There is a dog in the yard. => A dog is in the yard.',
 'There is no dog in the yard. =/> There is no dog.'),

('annotation', 'placeholder', 'A relative or asking pronoun names nothing that a search could give.',
 '_(nsubj:*|obj|iobj|xcomp|obl:*|nmod:*=who|whom|whose|whoever|which|what|that|there/PRON{placeholder})',
 'That caused the fire. =/> X caused the fire.',
 'The storm that came caused the fire. => X caused the fire.'),

('annotation', 'of-a-date', 'A composer of the 19th century did not compose it.',
 'be(xcomp=_/NOUN(nmod:of=_[time]{setting}))',
 'Elgar was a composer of the 19th century. =/> Elgar composed the 19th century.',
 'Elgar was the composer of the 1899 suite. => Elgar composed the 1899 suite.'),

('annotation', 'of-a-period', 'Nor did one of a period compose that.',
 'be(xcomp=_/NOUN(nmod:of=age|antiquity|century|day|decade|enlightenment|epoch|era|generation|"middle ages"|period|renaissance|time{setting}))',
 'Bach was a composer of the Baroque period. =/> Bach composed the Baroque period.',
 'Bach was the composer of the cantata. => Bach composed the cantata.'),

('annotation', 'demonstrative', 'A demonstrative, or a vague number, narrows its noun.',
 '_(det=this|that|these|those|another|several|numerous|much{optional})',
 'Several guests left. => Some guests left.',
 'Some guests left. =/> Several guests left.'),

('annotation', 'any', 'Under a negation, "any" and "ever" say nothing.',
 '_(det|advmod|amod=any|ever|either|single{idle-if-down})',
 'The diver did not see a fish. => The diver did not see any fish.',
 'A child can lift the box. =/> Any child can lift the box.'),

('annotation', 'collective-place', 'Both ends of "between" are needed.',
 '_(obl:between|nmod:between|obl:among|nmod:among=_(conj:and=_{kept}))',
 'The town lies between a lake and a forest. =/> The town lies between a lake.',
 'The town lies near a lake and a forest. => The town lies near a lake.'),

('annotation', 'collective-verb', 'Some things take two.',
 'collide|differ|divorce|marry|meet|merge|separate|split(nsubj=_(conj:and=_{kept}), !obj=_)',
 'Norvik and Halden merged. =/> Norvik merged.',
 'Norvik and Halden grew. => Norvik grew.'),

('annotation', 'shared-count', 'A count that two have may be their sum.',
 '_(nsubj=_(conj:and=_{kept}), obj=_(nummod=_))',
 'Acme and Bolt employ 500 people in total. =/> Acme employs 500 people.',
 'The cook and the clerk hired a nurse. => The cook hired a nurse.'),

('annotation', 'shared-amount', 'So may an amount.',
 '_(nsubj=_(conj:and=_{kept}), obj=_[amount])',
 'The cook and the clerk earned $900. =/> The cook earned $900.',
 'The cook earned $900 and a medal. => The cook earned $900.'),

('annotation', 'gapped-time', 'Of two times with "and" between them, the second belongs to what follows it.',
 '_/VERB(obl:*=_[time]{kept}(conj:and=_[!time]), obl:*=_[time])',
 'Ann lived in Oslo in 2001 and in Rome in 2005. =/> Ann lived in Oslo in 2005.',
 'Ann lived in Oslo in 2001 and 2005. => Ann lived in Oslo.'),

('annotation', 'respectively', '"Respectively" pairs conjuncts off, so none may be taken alone.',
 '_(advmod=respectively{hedges, head-flat})',
 'The cook and the clerk bought a van and a boat respectively. =/> The cook bought a boat.',
 'The cook and the clerk bought a van and a boat. => The cook bought a boat.'),

('annotation', 'needed-complement', 'Some adjectives mean something else without their complement.',
 'free|short|full|due|close|responsible|capable|subject|similar|different|equal|far/ADJ(obl:*=_{kept, flat})',
 'The drink is free of sugar. =/> The drink is free.',
 'The drink is popular in Spain. => The drink is popular.'),

('annotation', 'limited-status', 'What is legal or safe somewhere, or for some, is not simply so.',
 'allowed|available|closed|effective|eligible|illegal|legal|mandatory|open|optional|safe|suitable|unsafe|valid/ADJ(obl:*=_{kept})',
 'The bridge is safe for pedestrians. =/> The bridge is safe.',
 'The bridge is popular with tourists. => The bridge is popular.'),

('annotation', 'limited-state', 'Nor where the limit is taken to modify the verb.',
 'be[present](xcomp=allowed|available|closed|effective|eligible|illegal|legal|mandatory|open|optional|safe|suitable|unsafe|valid, obl:*=_{kept})',
 'In some states, smoking is legal. =/> Smoking is legal.',
 'In some states, smoking is common. => Smoking is common.'),

('annotation', 'recurring-day', 'What is so on Mondays is not always so.',
 '_[present](obl:*=mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays|weekend|weekday|holiday{kept})',
 'The museum is closed on Mondays. =/> The museum is closed.',
 'The museum was closed on Monday. => The museum was closed.'),

('annotation', 'disjunct', '"Or" widens its head, and asserts neither side.',
 '_(conj:or=_{widens, hedges})',
 'Eva did not buy onions or carrots. => Eva did not buy onions.',
 'Eva bought onions or carrots. =/> Eva bought onions.'),

('annotation', 'separable-conjunct', 'The conjuncts of a claim may be proved one by one.',
 '_(conj:and=_{separable})',
 'The cook resigned. The waiter stayed. => The cook resigned and the waiter stayed.',
 'A man sang. A man danced. =/> A man sang and danced.'),

('annotation', 'separable-remark', 'What a claim says of a name in passing may be proved apart.',
 '_[name](appos|acl:relcl|acl=_{separable})',
 'Eva Lund resigned. Eva Lund owns the mill. => Eva Lund, who owns the mill, resigned.',
 'A woman resigned. A woman owns the mill. =/> A woman who owns the mill resigned.');


WITH gapped (preposition, fires, must_not_fire) AS (VALUES
  ('to', 'Ann sent a book to Bob and a pen to Tom. =/> Ann sent a book to Tom.',
         'Ann sent a book to Bob and Tom. => Ann sent a book.'),
  ('from', 'The ship captured 79 from a British slaver and 16 from a Danish ship. =/> The ship captured 79 from a Danish ship.',
           'Ann got a book from Bob and Tom. => Ann got a book.'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'annotation', format('gapped-%s', preposition),
       'A preposition that comes again after "and" belongs to a second clause, whose verb is left out.',
       format('_/VERB(obl:%s=_{kept}(conj:and=_), obl:%s=_)', preposition, preposition), fires, must_not_fire
FROM gapped;


-- Annotations: quantifiers and monotonicity.

INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire) VALUES

('annotation', 'definite', '"The" and its kin refer to something known.',
 '_(det=the|this|that|these|those{definite})',
 'Eva did not meet the cook who speaks Dutch. => The cook speaks Dutch.',
 'Eva did not meet a cook who speaks Dutch. =/> A cook speaks Dutch.'),

('annotation', 'possessed', 'So does a noun with a possessor.',
 '_(nmod:poss=_{definite})',
 'Eva did not sell Karl''s car. =/> Eva did not sell Karl''s red car.',
 'Eva did not sell a car. => Eva did not sell a red car.'),

('annotation', 'universal', 'What holds of all holds of fewer.',
 '_(det=every|each|all{universal, head-down, optional})',
 'Every animal slept. => Every dog slept.',
 'Every dog slept. =/> Every animal slept.'),

('annotation', 'proportional', 'A share of one kind says nothing of another.',
 '_(det=most|many|both|half{scoped, head-flat, optional})',
 'Most tall students passed. => Some students passed.',
 'Most tall students passed. =/> Most students passed.'),

('annotation', 'few', '"Few" and "no" turn their noun and their clause downward.',
 '_(det=few|no|neither{head-down, scope-down})',
 'Few students passed. => Few students passed easily.',
 'Few students passed easily. =/> Few students passed.'),

('annotation', 'not-every', 'So does a "not" before a determiner.',
 '_/NOUN(advmod=not{scope-down}, det:*=_)',
 'Not every guest did not see a dog. =/> Not every guest did not see a black dog.',
 'Every guest did not see a dog. => Every guest did not see a black dog.'),

('annotation', 'at-least', 'A lower bound keeps its place among the quantifiers.',
 '_(nummod=_[at-least]{scoped})',
 'At least three cats chased a mouse. =/> A mouse was chased by at least three cats.',
 'At least three cats chased the mouse. => The mouse was chased by at least three cats.'),

('annotation', 'conjoined-name', 'A conjoined name is outside the determiner of the first conjunct.',
 '_/NOUN|PROPN|PRON(conj:*=_/PROPN|PRON{apart})',
 'The host thanked every guest. =/> The host thanked every guest and Eva.',
 'The host thanked every guest and Eva. => The host thanked Eva.'),

('annotation', 'conjoined-phrase', 'So is a noun with a determiner of its own.',
 '_/NOUN|PROPN|PRON(conj:*=_/NOUN{apart}(det|nummod|nmod:poss=_))',
 'The host thanked every guest. =/> The host thanked every guest and the cook.',
 'The host thanked every guest and the cook. => The host thanked every guest.'),

('annotation', 'at-most', 'So does an upper bound.',
 '_(nummod=_[at-most]{head-down, scope-down})',
 'At most ten students passed. => At most ten tall students passed.',
 'At least ten students passed. =/> At least ten tall students passed.'),

('annotation', 'bounded-measure', 'An upper bound on a measure is not loosened by saying less.',
 '_/VERB(obj|obl:*=_[at-most]{head-flat})',
 'Eva ran less than 3 km on Monday. =/> Eva ran less than 3 km.',
 'Eva ran more than 3 km on Monday. => Eva ran more than 3 km.'),

('annotation', 'exactly', 'An exact count holds of nothing wider or narrower.',
 '_(nummod=_[exact]{head-flat, scope-flat})',
 'Exactly ten tall students passed. =/> Exactly ten students passed.',
 'Ten tall students passed. => Ten students passed.'),

('annotation', 'percentage', 'Nor does a share.',
 '_[amount](nmod:of=_{flat, kept})',
 'The firm sold 40% of its red cars. =/> The firm sold 40% of its cars.',
 'The firm sold a photo of its red cars. => The firm sold a photo of its cars.'),

('annotation', 'score', 'A score needs both its numbers.',
 '_[amount](nmod=_[amount]{kept})',
 'The goals lifted the club to a 2-0 victory. =/> The goals lifted the club to a 2-3 victory.',
 'The goals lifted the club to a 2-0 victory. => The goals lifted the club to a victory.'),

('annotation', 'only', 'What is "only" so holds of nothing wider or narrower.',
 '_(advmod|amod=only|solely|exclusively|mostly|mainly{head-flat, scope-flat})',
 'Only tall students passed the exam in June. =/> Only tall students passed the exam.',
 'Only Eva passed. => Eva passed.'),

('annotation', 'superlative', 'The tallest of one kind is not the tallest of another.',
 '_(amod|advmod=_[superlative]{head-flat})',
 'Bergen is the oldest city in Norway. =/> Bergen is the oldest city.',
 'Oslo is the largest city in Norway. => Oslo is a city.'),

('annotation', 'relative-size', 'A large mouse is no large animal.',
 'be(xcomp=_/NOUN(amod=big|huge|large|little|small|tall|tiny|good|bad|poor|skilful|clever{head-flat}))',
 'Pip is a large mouse. =/> Pip is a large animal.',
 'Pip is a large mouse. => Pip is an animal.'),

('annotation', 'rank', 'Nor is the first.',
 '_(amod|advmod=first|last|next|main|chief|sole|top|average|total{head-flat})',
 'Eva was the last woman in the race. =/> Eva was the last person in the race.',
 'Eva was the last woman in the race. => Eva was a woman.'),

('annotation', 'ordinal', 'Nor is the second.',
 '_(amod|nummod|advmod=_/NUM[!amount, !time]{head-flat})',
 'Eva was the second woman in the race. =/> Eva was the second person in the race.',
 'Eva was the second woman in the race. => Eva was a woman.'),

('annotation', 'graded-superlative', 'The second largest is not the largest.',
 '_[superlative](advmod|amod|compound|obl=_{kept})',
 'Bergen is the second largest city in Norway. =/> Bergen is the largest city in Norway.',
 'Bergen is the largest port city in Norway. => Bergen is a city.'),

('annotation', 'generic-subject', 'A bare subject in the simple present is about its kind.',
 '!be/VERB[present, !progressive, !was-passive](nsubj=_/NOUN{generic}(!det=_, !nummod=_, !nmod:poss=_))',
 'Hungry dogs bite. =/> Dogs bite.',
 'Hungry dogs attacked the postman. => Dogs attacked the postman.'),

('annotation', 'generic-described', 'So is one that is described.',
 'be[present](nsubj=_/NOUN{generic}(!det=_, !nummod=_, !nmod:poss=_), xcomp=_)',
 'Wild dogs are dangerous. =/> Dogs are dangerous.',
 'Wild dogs are in the yard. => Dogs are in the yard.'),

('annotation', 'generic-passive', 'So is that of a passive.',
 '_[present, was-passive, !progressive](obj=_/NOUN{generic}(!det=_, !nummod=_, !nmod:poss=_))',
 'Large dogs are kept outside. =/> Dogs are kept outside.',
 'Large dogs were sold. => Dogs were sold.'),

('annotation', 'generic-modal', 'So is that of a modal.',
 '_(aux=_, nsubj=_/NOUN{generic}(!det=_, !nummod=_, !nmod:poss=_))',
 'Young drivers must pay a fee. =/> Drivers must pay a fee.',
 'The young driver must pay a fee. => The driver must pay a fee.'),

('annotation', 'free-choice', 'What is said of anyone who does a thing does not say that someone does.',
 '_(nsubj:*|obj=_{doubted}(det=any))',
 'Anyone who breaks the rules will be fined. =/> Someone breaks the rules.',
 'A boy who breaks the rules was fined. => Someone breaks the rules.'),

('annotation', 'compound', 'The first part of a compound names no thing of its own.',
 '_(compound=_/NOUN{flat})',
 'The shop sold a dog collar. =/> The shop sold a mammal collar.',
 'The shop sold a dog collar. => The shop sold a collar.'),

('annotation', 'limit', 'A limit, or a standard of comparison, cannot be made vaguer.',
 '_(obl:than|nmod:than|obl:before|obl:after|obl:since|obl:until|obl:by|nmod:before|nmod:after|obl:except|nmod:except=_{flat})',
 'The mill closed before 4 March 1952. =/> The mill closed before 1952.',
 'The mill closed on 4 March 1952. => The mill closed in 1952.'),

('annotation', 'standard', 'Who beats two beats each.',
 '_(obl:than=_[name]{up})',
 'Oslo is larger than Bergen and Stavanger. => Oslo is larger than Stavanger.',
 'Oslo is larger than Bergen. =/> Oslo is larger than Bergen and Stavanger.'),

('annotation', 'exception', 'An exception cannot be left out.',
 '_(obl:except|nmod:except|obl:except_for|nmod:except_for|nmod:but|obl:apart_from|obl:than=_{kept})',
 'The guests ate the food except the soup. =/> The guests ate the food.',
 'Every student passed. => Every tall student passed.'),

('annotation', 'with-exception', 'Nor can one that is called so.',
 '_(obl:with|nmod:with=exception{kept})',
 'All guests paid, with the exception of Bob. =/> All guests paid.',
 'All guests paid with a card. => All guests paid.'),

('annotation', 'styled', 'A so-called expert may be none.',
 '_(amod=call|proclaim|style|appoint|describe|declare{kept, head-flat}(advmod|obl|compound=so|self))',
 'Bob is a self-proclaimed expert. =/> Bob is an expert.',
 'Bob is a newly appointed judge. => Bob is a judge.'),

('annotation', 'without', 'What is missing may be made more specific, and need not exist.',
 '_(obl:without|nmod:without|obl:instead_of|nmod:instead_of=_{down, doubted})',
 'Eva left without a hat. => Eva left without a red hat.',
 'Eva left without a red hat. =/> Eva left without a hat.'),

('annotation', 'privative', 'A former senator is no senator.',
 '_(amod|compound=former|ex|onetime|erstwhile|future|fake|false|counterfeit|phony|bogus|mock|imitation|imaginary|fictional
    |fictitious|mythical|pretend|toy|artificial|synthetic|virtual|would-be|so-called|pseudo|non|anti|vice|deputy|assistant
    |retired|retire|aspiring|aspire|acting|act|interim{kept, head-flat})',
 'The thief carried a fake gun. =/> The thief carried a gun.',
 'The thief carried a small gun. => The thief carried a gun.');


-- Annotations: polarity.

INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire) VALUES

('annotation', 'not', '"Not" negates its head.',
 '_(advmod=not|never|nowhere|neither{negates})',
 'Eva did not sign the form. >< Eva signed the form.',
 'Eva did not sign the form quickly. =/> Eva signed the form.'),

('annotation', 'no-longer', '"No longer" denies the present.',
 '_(advmod=long|longer|more{negates}(advmod=no))',
 'Eva no longer owns the mill. =/> Eva owns the mill.',
 'Eva still owns the mill. => Eva owns the mill.'),

('annotation', 'hardly', 'Some adverbs all but negate.',
 '_(advmod=hardly|scarcely|barely|rarely|seldom|little{hedges, head-down})',
 'Eva rarely eats meat. => Eva rarely eats red meat.',
 'Eva often eats meat. =/> Eva often eats red meat.'),

('annotation', 'modal', 'A modal leaves its verb open.',
 '_(aux=_{hedges})',
 'The crew may manage to land. =/> The crew lands.',
 'The crew may land in Oslo. => The crew may land.'),

('annotation', 'scoped-modal', '"May not" does not deny "may".',
 '_(aux=may|might|must|should{scoped})',
 'The drug may not work. =/> The drug may work.',
 'The drug cannot work. >< The drug can work.'),

('annotation', 'hedge', 'Some adverbs leave their head open.',
 '_(advmod=allegedly|almost|apparently|arguably|conceivably|formerly|hopefully|ideally|likely|maybe|nearly|once|ostensibly
    |perhaps|possibly|potentially|practically|presumably|probably|purportedly|reportedly|reputedly|seemingly|supposedly
    |theoretically|virtually|falsely|wrongly|mistakenly|partly|partially|half|less|least|too|as{hedges})',
 'The clerk allegedly stole the money. =/> The clerk stole the money.',
 'The clerk quietly stole the money. => The clerk stole the money.'),

('annotation', 'hedged-noun', 'Some adjectives leave it open whether there is such a thing.',
 '_(amod=allege|alleged|apparent|attempt|attempted|abort|aborted|cancel|cancelled|canceled|expect|expected|fail|failed
    |hypothetical|intend|intended|likely|near|pending|plan|planned|possible|potential|presume|presumed|probable|propose
    |proposed|prospective|purported|rumour|rumor|suppose|supposed|suspect|suspected|threaten|unlikely|upcoming{hedges})',
 'The police questioned an alleged thief. =/> The police questioned a thief.',
 'The police questioned a young thief. => The police questioned a thief.'),

('annotation', 'source', 'What is said according to someone is only reported.',
 '_(obl:according_to|obl:in_case_of|obl:in_the_event_of|obl:barring=_{hedges})',
 'According to the clerk, the safe was empty. =/> The safe was empty.',
 'After the raid, the safe was empty. => The safe was empty.'),

('annotation', 'fiction', 'What happens in a dream, a film or someone''s opinion need not happen.',
 '_/VERB(obl:in=dream|nightmare|fantasy|fiction|imagination|legend|myth|novel|principle|scenario|simulation|theory
    |film|movie|story|tale|fable|episode|mythology|opinion|view|mind|estimation{hedges})',
 'In his dream, Tom killed a dragon. =/> Tom killed a dragon.',
 'In his garden, Tom killed a rat. => Tom killed a rat.'),

('annotation', 'reporting-clause', 'So is a clause with "he said" tagged on.',
 '_(parataxis=add|allege|argue|believe|claim|fear|hope|insist|report|say|suggest|suppose|tell|think|warn|write{hedges})',
 'The safe, the clerk claims, was empty. =/> The safe was empty.',
 'The safe was empty. => The safe was empty.'),

('annotation', 'condition', 'A condition leaves both clauses open, and may be made stricter.',
 '_(advcl:if|advcl:provided|advcl:provided_that|advcl:as_long_as|advcl:so_long_as=_{hedges, down})',
 'If a guest complains, the cook will resign. => If a young guest complains, the cook will resign.',
 'If a guest complains, the cook will resign. =/> The cook will resign.'),

('annotation', 'stray-condition', 'An "if" that the parser left on the main clause still makes a condition.',
 '_(mark=if|unless|whether{hedges})',
 'If the river floods, the farmers will manage to stay. =/> The farmers will stay.',
 'The farmers will manage to stay. => The farmers will stay.'),

('annotation', 'supposition', 'So do "unless" and "assuming".',
 '_(advcl:unless|advcl:assuming|advcl:supposing|advcl:once=_{hedges})',
 'Unless a guest complains, the cook will manage to stay. =/> The cook will stay.',
 'The farmers will manage to stay. => The farmers will stay.'),

('annotation', 'supposing', 'A participle can state a condition too.',
 '_(advcl=assume|suppose|provide|presume|depend{hedges, doubted}(ccomp|obl:on=_))',
 'The cook resigned, assuming that a guest complained. =/> The cook resigned.',
 'The cook will resign, knowing that a guest complained. => The cook will resign.'),

('annotation', 'proviso', 'Outside the past, such a word states a condition however its clause is parsed.',
 '_[!past](advcl|obl=assume|suppose|provide|presume|bar/VERB{hedges, doubted})',
 'The deal will close, barring a strike. =/> The deal will close.',
 'The firm grew, providing work for many. => The firm grew.'),

('annotation', 'misread-condition', 'A condition whose verb the parser takes for a noun is one all the same.',
 '_(obl:provided|obl:providing|obl:assuming|obl:supposing|obl:unless|obl:if=_{hedges})',
 'The fee is waived provided you book early. =/> The fee is waived.',
 'The fee is waived in May. => The fee is waived.'),

('annotation', 'as-long-as', '"As long as" states a condition.',
 '_[!past](advmod=long{hedges}(advcl:as=_))',
 'The cook will stay as long as the guests pay. =/> The cook will stay.',
 'The cook stayed as long as he could. => The cook stayed.'),

('annotation', 'on-condition', 'So do "on condition that" and "in the event of".',
 '_(obl:on|obl:in|obl:under=condition|event|assumption|proviso{hedges}(acl|ccomp|nmod:of=_))',
 'The fee is waived in the event of illness. =/> The fee is waived.',
 'The car was sold in good condition. => The car was sold.'),

('annotation', 'falling-through', 'What falls through does not happen.',
 'fall(advmod|obl=through, nsubj=_{doubted})',
 'Acme''s acquisition of Bolt fell through. =/> Acme acquired Bolt.',
 'Acme''s acquisition of Bolt surprised many. => Acme acquired Bolt.'),

('annotation', 'would-be', 'A modifier with a modal leaves its noun open.',
 '_(amod=_{hedges}(aux=_))',
 'The would-be buyer left. =/> The buyer left.',
 'The young buyer left. => The buyer left.'),

('annotation', 'cut-short', 'What an ending comes before may never happen.',
 'die|perish|kill|stop|end|cancel|arrest|catch|collapse|fail|withdraw|quit|resign(advcl:before=_{doubted})',
 'The author died before he finished the book. =/> The author finished the book.',
 'The author rested before he finished the book. => The author finished the book.'),

('annotation', 'inverted-condition', 'So can a clause under "would".',
 '_(aux=would, advcl=_{hedges, doubted})',
 'Had the river flooded the valley, the farmers would leave. =/> The farmers would leave.',
 'The farmers would leave in May. => The farmers would leave.'),

('annotation', 'whenever', 'In the present and the future, "when" states a condition.',
 '_[!past](advcl=_{hedges, doubted}(advmod=when|whenever|wherever|where|once))',
 'The cook resigns when a guest complains. =/> The cook resigns.',
 'The alarm rang when smoke appeared. => The alarm rang.'),

('annotation', 'when', 'In the past, it states a fact.',
 '_[past](advcl=_[past]{presupposed, up}(advmod=when))',
 'The alarm did not ring when smoke appeared. => Smoke appeared.',
 'The alarm rings when smoke appears. =/> Smoke appears.'),

('annotation', 'factive-clause', 'A cause, a concession or an earlier event is taken as a fact.',
 '_(advcl:because|advcl:since|advcl:although|advcl:though|advcl:even_though|advcl:despite|advcl:whereas|advcl:after
    |advcl:while|advcl:now_that=_[tensed, !future]{presupposed, up})',
 'The guests did not stay, although the band played. => The band played.',
 'The guests will stay if the band plays. =/> The band plays.'),

('annotation', 'accompanying-clause', 'What accompanies an event happens with it.',
 '_(advcl|advcl:after|advcl:while|advcl:by|advcl:despite|advcl:as=_[!future]{true, up})',
 'Eva left after signing the form. => Eva signed the form.',
 'Eva may leave after signing the form. =/> Eva signed the form.'),

('annotation', 'before', 'In a story, what comes later happens too.',
 '_[past](advcl:before|advcl:until=_[past]{true, up}(!aux=_))',
 'The guests stayed until the band stopped. => The band stopped.',
 'The guests left before the band could play. =/> The band played.'),

('annotation', 'without-doing', '"Without" denies its clause.',
 '_(advcl:without|advcl:instead_of=_{false, down})',
 'Eva left without paying the bill. >< Eva paid the bill.',
 'Eva did not leave without paying the bill. =/> Eva did not pay the bill.'),

('annotation', 'conjoined-clause', 'A conjunct with its own tense is outside the negation of the first.',
 '_/VERB(conj:and|conj:or|parataxis=_/VERB[tensed]{apart})',
 'Eva did not sing, and Karl danced. => Karl danced.',
 'No guest sang and danced. =/> A guest danced.'),

('annotation', 'complement', 'Little is known of what a clause under another verb may become.',
 '_(ccomp:*|csubj:*|xcomp:*|advcl:*|acl:to|acl:of|acl:for=_/VERB{flat})',
 'Eva wondered whether a tall man had resigned. =/> Eva wondered whether a man had resigned.',
 'Eva believes that a tall man left. => Eva believes that a man left.'),

('annotation', 'depictive', 'A participle after a verb of motion or posture describes its subject.',
 'come|go|lie|run|sit|stand|wait|walk/VERB(xcomp=_/VERB[progressive]{optional, true, up})',
 'A man walks carrying a red box. => A man walks.',
 'A man avoids carrying a red box. =/> A man carries a box.'),

('annotation', 'predicate', 'What a thing is, it is.',
 'be|become|remain(xcomp=_/NOUN|PROPN|ADJ{true})',
 'Karl is a lawyer who speaks Dutch. => A lawyer speaks Dutch.',
 'Karl is not a lawyer who speaks Dutch. =/> A lawyer speaks Dutch.'),

('annotation', 'attitude', 'Who says, believes or wants something says, believes or wants what follows from it.',
 'add|agree|aim|allege|announce|appear|argue|ask|assume|attempt|believe|claim|decide|declare|expect|explain|feel|have|hope
  |imagine|insist|intend|need|note|offer|order|plan|predict|prepare|promise|propose|report|say|seek|seem|state|suggest
  |suspect|tell|think|threaten|try|urge|use|vow|want|warn|wish|write/VERB(ccomp|xcomp=_{up})',
 'Eva wants to buy a red car. => Eva wants to buy a car.',
 'Eva wants to buy a red car. =/> Eva bought a car.'),

('annotation', 'doubt', 'Who denies or forbids something denies or forbids its special cases.',
 'ban|deny|dispute|doubt|forbid|prohibit/VERB(ccomp|xcomp|advcl:from=_{down})',
 'Eva denied that she had sold a car. => Eva denied that she had sold a red car.',
 'Eva denied that a man left. =/> A man left.'),

('annotation', 'two-way-implicative', 'To manage to is to do; not to manage to is not to.',
 'bother|chance|condescend|contrive|dare|deign|get|happen|manage|remember|succeed|venture|"end up"|"turn out"/VERB
  (xcomp|advcl:in=_/VERB{true, false-if-not, up})',
 'The crew did not manage to land. >< The crew landed.',
 'The crew did not hope to land. =/> The crew landed.'),

('annotation', 'negative-implicative', 'To fail to is not to; not to fail to is to do.',
 'fail|forget|neglect|omit/VERB(xcomp=_/VERB[!progressive]{false, true-if-not, down})',
 'The guard failed to lock the door. >< The guard locked the door.',
 'The guard forgot locking the door. =/> The guard did not lock the door.'),

('annotation', 'one-way-implicative', 'What is begun or forced happens; what is not may happen anyway.',
 'begin|cause|coerce|come|commence|compel|continue|drive|finish|force|hear|help|induce|keep|lead|make|oblige|proceed|prompt
  |prove|resume|see|start|watch|"carry on"|"go on"/VERB(xcomp|advcl:into=_/VERB{true, up})',
 'The band began to play. => The band played.',
 'The storm did not force the crew to land. =/> The crew landed.'),

('annotation', 'refusal', 'What is refused or prevented does not happen; what is not may not either.',
 'abstain|avoid|decline|prevent|refrain|refuse/VERB(xcomp|advcl:from=_/VERB{false, down})',
 'The witness refused to speak. >< The witness spoke.',
 'The witness did not refuse to speak. =/> The witness spoke.'),

('annotation', 'keeping-from', 'So with keeping someone from something.',
 'bar|block|deter|dissuade|keep|save|stop/VERB(advcl:from=_/VERB{false, down})',
 'The guard stopped the thief from leaving. >< The thief left.',
 'The guard did not stop the thief from leaving. =/> The thief left.'),

('annotation', 'precondition', 'What is not even tried or allowed does not happen.',
 'attempt|try|allow|permit|let/VERB(xcomp=_/VERB{false-if-not, up})',
 'The thief did not try to escape. >< The thief escaped.',
 'The thief tried to escape. =/> The thief escaped.'),

('annotation', 'hesitation', 'Who does not hesitate acts.',
 'hesitate/VERB(xcomp=_/VERB{true-if-not})',
 'The guard did not hesitate to shoot. => The guard shot.',
 'The guard hesitated to shoot. =/> The guard shot.'),

('annotation', 'factive-verb', 'What is known or regretted is so, even where it is not known.',
 'appreciate|comprehend|discover|forget|know|learn|notice|realise|realize|recall|recognise|recognize|regret|remember|resent
  |"find out"|"point out"/VERB(ccomp=_{presupposed, up}(!advmod=when|where|how|why|whether))',
 'Eva did not realize that the shop had closed. => The shop closed.',
 'Eva did not know whether the shop had closed. =/> The shop closed.'),

('annotation', 'veridical-verb', 'What is shown or admitted is so.',
 'acknowledge|admit|concede|confess|confirm|demonstrate|disclose|ensure|establish|find|hear|make|prove|reveal|see|show|verify
  |watch|"turn out"/VERB(ccomp=_{true, up})',
 'The audit proved that the clerk stole the money. => The clerk stole the money.',
 'The audit did not prove that the clerk stole the money. =/> The clerk stole the money.'),

('annotation', 'hearsay', 'To hear that is not to hear happen.',
 'hear/VERB(ccomp=_[tensed]{doubted})',
 'Eva heard that the shop closed. =/> The shop closed.',
 'Eva saw that the shop closed. => The shop closed.'),

('annotation', 'factive-adjective', 'One is glad or aware only of what is so.',
 '_(xcomp=amazed|angry|aware|glad|happy|lucky|odd|pleased|proud|sad|sorry|strange|surprised|surprising|unaware/ADJ
    (ccomp=_{presupposed}))',
 'Eva was not aware that the shop had closed. => The shop closed.',
 'Eva was sure that the shop had closed. =/> The shop closed.'),

('annotation', 'truth-adjective', '"It is true that" passes its truth on.',
 'be(xcomp=true|correct{true, false-if-not}(ccomp=_{true, false-if-not, up}))',
 'It is not true that the shop closed. >< The shop closed.',
 'It is not likely that the shop closed. =/> The shop closed.'),

('annotation', 'falsity-adjective', '"It is false that" reverses it.',
 'be(xcomp=false|untrue{true, false-if-not}(ccomp=_{false, true-if-not, down}))',
 'It is false that the shop closed. >< The shop closed.',
 'It is sad that the shop closed. => The shop closed.'),

('annotation', 'inability', 'Who is unable to does not.',
 'unable(xcomp=_{false, down})',
 'The crew was unable to land. >< The crew landed.',
 'The crew was unwilling to land. =/> The crew landed.'),

('annotation', 'ability', 'Who was able to did; who was not did not.',
 'be[past](xcomp=able{true, false-if-not}(xcomp=_{true, false-if-not, up}))',
 'The crew was able to land. => The crew landed.',
 'The crew is able to land. =/> The crew lands.'),

('annotation', 'noun-complement', 'A clause under a noun is only as sure as the noun makes it.',
 '!fact|discovery|realisation|realization|revelation|knowledge/NOUN(acl=_[tensed]{doubted, flat})',
 'Eva made the claim that the clerk stole the money. =/> The clerk stole the money.',
 'Eva hid the fact that the shop closed. => The shop closed.'),

('annotation', 'unrealised-object', 'What is wanted, planned or stopped need not come about.',
 'abandon|announce|anticipate|approve|authorise|authorize|avert|avoid|await|ban|block|cancel|consider|contemplate|delay|demand
  |deny|discuss|doubt|expect|fear|forbid|forecast|halt|imagine|lack|need|negotiate|offer|oppose|order|plan|postpone|predict
  |prevent|prohibit|promise|propose|pursue|recommend|refuse|reject|request|require|risk|schedule|seek|suggest|support
  |suspect|threaten|thwart|urge|veto|want|"call off"|"rule out"/VERB(obj=_{doubted})',
 'The firm needs a cook who speaks Dutch. =/> A cook speaks Dutch.',
 'The firm hired a cook who speaks Dutch. => A cook speaks Dutch.'),

('annotation', 'denied-object', 'What is denied, lacking or prevented may be made more specific, not more general.',
 'avoid|ban|deny|forbid|lack|prevent|prohibit|"rule out"/VERB(obj=_{down})',
 'The patient denies chest pain. =/> The patient denies pain.',
 'The patient reports chest pain. => The patient reports pain.'),

('annotation', 'unrealised-subject', 'Nor need what fails or depends on something.',
 'collapse|depend|fail|hinge|loom|need|require|stall|"fall through"/VERB(nsubj=_{doubted})',
 'Norvik''s acquisition of Halden failed. =/> Norvik acquired Halden.',
 'Norvik''s acquisition of Halden worried the staff. => Norvik acquired Halden.'),

('annotation', 'unrealised-description', 'Nor need what is only possible.',
 'be|look|remain|seem(nsubj=_{doubted}, xcomp=conditional|doubtful|due|imminent|impossible|improbable|likely|possible|probable|uncertain|unlikely)',
 'Norvik''s acquisition of Halden is unlikely. =/> Norvik acquired Halden.',
 'Norvik''s acquisition of Halden was expensive. => Norvik acquired Halden.'),

('annotation', 'unrealised-goal', 'Nor need what something is for, about or before.',
 '_(obl:for|nmod:for|obl:about|nmod:about|obl:against|nmod:against|obl:before|obl:until|obl:towards|obl:toward|obl:on|nmod:on
    |obl:to|nmod:to|obl:pending=_/NOUN{doubted})',
 'The firm looked for a cook who speaks Dutch. =/> A cook speaks Dutch.',
 'The firm dined with a cook who speaks Dutch. => A cook speaks Dutch.'),

('annotation', 'alleged-deed', 'Nor need what someone is accused of.',
 'accuse|acquit|arrest|blame|charge|indict|prosecute|sue|suspect|try/VERB(obl:of|obl:with|obl:over|advcl:of|advcl:with|advcl:for=_{doubted})',
 'The board was accused of Norvik''s acquisition of Halden. =/> Norvik acquired Halden.',
 'The board was informed of Norvik''s acquisition of Halden. => Norvik acquired Halden.'),

('annotation', 'conviction', 'What someone is convicted of is taken to be done.',
 'convict/VERB(advcl:of|advcl:for=_{true, up})',
 'Tom was convicted of stealing a car. => Tom stole a car.',
 'Tom was charged with stealing a car. =/> Tom stole a car.'),

('annotation', 'unrealised-content', 'Nor need what there is a plan, a risk or a rumour of.',
 'accusation|allegation|chance|charge|claim|danger|fear|hope|idea|lack|likelihood|plan|possibility|prevention|prospect|report
  |risk|rumor|rumour|suspicion|talk|threat/NOUN(nmod:of=_{doubted})',
 'The staff heard a rumour of Norvik''s acquisition of Halden. =/> Norvik acquired Halden.',
 'The staff heard the news of Norvik''s acquisition of Halden. => Norvik acquired Halden.');


-- Knowledge, applied only where it leads to a word of the claim.

INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire) VALUES

('synonym', 'all', '"Every" and "each" are "all".', 'every|each <=> all',
 'Every guest left. => All guests left.', 'Many guests left. =/> All guests left.'),
('synonym', 'each', '"Each" is "every".', 'each <=> every',
 'Each guest left. => Every guest left.', 'A guest left. =/> Every guest left.'),
('entailment', 'all-gives-most', 'All are most.', 'all|every|each => most',
 'All guests left. => Most guests left.', 'Most guests left. =/> All guests left.'),
('entailment', 'many-gives-several', 'Many are several.', 'many|numerous => several',
 'Many guests left. => Several guests left.', 'Several guests left. =/> Many guests left.'),
('synonym', 'might', '"Might" is "may".', 'might/AUX <=> may/AUX',
 'The drug might work. => The drug may work.', 'The drug might work. =/> The drug must work.'),
('hypernym', 'thing', 'Anything is a thing.', 'N/NOUN|PROPN => N:thing/NOUN',
 'Eva bought a trumpet. => Eva bought something.', 'Eva bought something. =/> Eva bought a trumpet.'),
('instance', 'person', 'A personal name is that of a person.', 'N[person] => N:person/NOUN',
 'Eva Lund resigned. => Somebody resigned.', 'Somebody resigned. =/> Eva Lund resigned.'),

('entailment', 'possessor-to-of', 'A possessor can follow with "of".',
 'N(nmod:poss=X, !nmod:of=_) <=> N(det=the/DET, nmod:of=X)',
 'The club''s owner resigned. => The owner of the club resigned.',
 'The club''s owner resigned. =/> The club of the owner resigned.'),
('entailment', 'of-to-possessor', 'And the other way.',
 'N/NOUN(det=the, nmod:of=X, !nmod:poss=_) <=> N(nmod:poss=X)',
 'The owner of the club resigned. => The club''s owner resigned.',
 'The owner of the club resigned. =/> The owner''s club resigned.'),
('entailment', 'compound-to-of', 'So can a name in a compound.',
 'N/NOUN(compound=X[name], !nmod:of=_) <=> N(nmod:of=X)',
 'The Norvik chairman resigned. => The chairman of Norvik resigned.',
 'The Norvik chairman resigned. =/> The chairman of Halden resigned.'),
('entailment', 'of-to-compound', 'And the other way.',
 'N/NOUN(nmod:of|nmod:poss=X[name]) <=> N(compound=X)',
 'The chairman of Norvik resigned. => The Norvik chairman resigned.',
 'The chairman of Norvik resigned. =/> The Halden chairman resigned.'),
('entailment', 'possession', 'A possessor has what is possessed.',
 'N/NOUN(nmod:poss=X) +> have/VERB(nsubj=X, obj=N)',
 'Eva''s brother lives in Oslo. => Eva has a brother.',
 'Eva''s brother lives in Oslo. =/> The brother has Eva.'),
('entailment', 'attribute', 'An adjective is a statement about its noun.',
 'N/NOUN(amod=A/ADJ[!superlative, !comparative]) +> be/VERB(nsubj=N, xcomp=A)',
 'Eva bought the red car. => The car is red.',
 'Eva wants a red car. =/> A car is red.'),
('entailment', 'predicate-attribute', 'Who is a clever person is clever.',
 'be(nsubj=X, xcomp=_/NOUN(amod=A/ADJ[!superlative, !comparative], !amod=former)) => be(nsubj=X, xcomp=A)',
 'Kim is a clever person. => Kim is clever.',
 'Kim is not a clever lawyer. =/> Kim is not clever.'),
('entailment', 'one', '"A dog" is "one dog".',
 'N/NOUN[singular](det=a|an|the) => N(nummod=1/NUM[amount])',
 'A man is cooking. => One man is cooking.',
 'A man is cooking. =/> Two men are cooking.'),
('entailment', 'before-after', 'One order of events, seen from either end.',
 'V:!be|die|perish|kill|stop|end|cancel|arrest|catch|collapse|fail|withdraw|quit|resign[past, !progressive]
  (nsubj=X, advcl:before=W[past, !progressive]) <=> W[past](advcl:after=V[past](nsubj=X))',
 'Eva left before Karl arrived. => Karl arrived after Eva left.',
 'Eva left before Karl arrived. =/> Eva left after Karl arrived.'),
('entailment', 'location', 'So is a place.',
 'N(nmod:in|nmod:on|nmod:at|nmod:near|nmod:under|nmod:behind|nmod:from=P[!time]) +> be/VERB(nsubj=N, @P=P)',
 'The dog in the yard barked. => The dog was in the yard.',
 'The dog in the yard barked. =/> The yard was in the dog.'),
('entailment', 'existence', 'What takes part in something exists.',
 'N/NOUN(!det=few|no|neither, !nummod=_[at-most]) +> be/VERB(expl=there/PRON, nsubj=N)',
 'A dog chased the postman. => There was a dog.',
 'Eva wants a dog. =/> There is a dog.'),
('entailment', 'described-existence', 'If some cars are red, there are red cars.',
 'be(nsubj=N/NOUN, xcomp=A/ADJ) => be(expl=there/PRON, nsubj=N(amod=A))',
 'Some tenors are Swedish. => There are Swedish tenors.',
 'Some tenors may be Swedish. =/> There are Swedish tenors.'),
('entailment', 'more-gives-some', 'Who has more than another has some.',
 'N/NOUN[plural](amod=more, nmod:than|advcl:than|acl:than=_) => N',
 'Norvik won more orders than Halden did. => Norvik won some orders.',
 'Norvik won more orders than Halden did. =/> Halden won some orders.'),
('entailment', 'wider-place', 'What happens in a place happens in the place around it.',
 'V(obl:in|nmod:in=N(nmod:in=P[place])) => V(@N=P)',
 'Eva was born in Bergen, Norway. => Eva was born in Norway.',
 'Eva was born in Norway. =/> Eva was born in Bergen, Norway.'),
('entailment', 'day-in-year', 'What happens on a day happens in its month and year.',
 'V(obl:on|nmod:on|obl=D[time]) <=> V(obl:in=D)',
 'The mill closed on 4 March 1952. => The mill closed in March 1952.',
 'The mill closed in March 1952. =/> The mill closed on 4 March 1952.'),
('entailment', 'bare-day', 'A day needs no "on".',
 'V(obl=D[time]) <=> V(obl:on=D)',
 'The mill closed Monday. => The mill closed on Monday.',
 'The mill closed Monday. =/> The mill closed before Monday.'),
('entailment', 'group', 'What a group does its members do.',
 'G:group|bunch|crowd|team|pair|couple|number|herd|flock|pack(nmod:of=N/NOUN[plural]) => N',
 'A group of children crossed the road. => Children crossed the road.',
 'A photo of children fell. =/> Children fell.'),
('entailment', 'crowd', 'A crowd is people.',
 'crowd/NOUN(!nmod:of=_) => person/NOUN[plural, !singular]',
 'Eva spoke to a crowd. => Eva spoke to people.',
 'Eva spoke to people. =/> Eva spoke to a crowd.'),
('entailment', 'couple', 'One person and another are two.',
 'boy|child|girl|lady|man|person|woman/NOUN[singular](det=a|an|the, conj:and=boy|child|girl|lady|man|person|woman/NOUN[singular]) => person/NOUN[plural, !singular](nummod=2/NUM[amount])',
 'A man and a woman are dancing. => Two people are dancing.',
 'A man and a dog are dancing. =/> Two people are dancing.'),
('entailment', 'portion', 'A piece of paper is paper.',
 'bit|chunk|piece|slice/NOUN(nmod:of=N/NOUN(!det=_, !nummod=_)) => N',
 'Eva cut a piece of paper. => Eva cut some paper.',
 'Eva cut a piece of paper. =/> Eva cut some cloth.'),
('entailment', 'serving', 'Who drinks a cup of tea drinks tea.',
 'V:drink|eat|pour|serve|spill|stir(obj=bottle|bowl|can|cup|glass|plate|pot(nmod:of=N/NOUN)) => V(obj=N)',
 'Eva is eating a bowl of rice. => Eva is eating rice.',
 'Eva broke a cup of tea. =/> Eva broke tea.'),
('entailment', 'noun-to-compound', '"The lens of a camera" is "a camera lens".',
 'N/NOUN(nmod:of|nmod:for=M/NOUN(!det=no|every|all|few|most, !nummod=_, !conj:*=_)) => N(compound=M)',
 'Eva cleaned the lens of a camera. => Eva cleaned a camera lens.',
 'Eva cleaned the lens of a camera. =/> Eva cleaned a telescope lens.'),
('entailment', 'purpose', '"A machine made for sewing" is "a sewing machine".',
 'N/NOUN(acl=build|design|make|use[passive](obl:for|advcl:for=M)) => N(compound=M)',
 'Eva bought a bike designed for motocross. => Eva bought a motocross bike.',
 'Eva bought a bike sold for charity. =/> Eva bought a charity bike.'),
('entailment', 'wearing-in', 'Who wears a coat is in a coat.',
 'N(acl=wear[progressive](obj=C)) => N(nmod:in=C)',
 'A man wearing a coat left. => A man in a coat left.',
 'A man carrying a coat left. =/> A man in a coat left.'),
('entailment', 'wearing-with', 'Who wears or carries a thing is with it.',
 'N(acl=carry|hold|wear[progressive](obj=C)) => N(nmod:with=C)',
 'A man wearing a hat left. => A man with a hat left.',
 'A man selling a house left. =/> A man with a house left.'),
('entailment', 'in-clothes', 'Who is in a coat is wearing it.',
 'N:boy|child|girl|lady|man|person|woman(nmod:in=C:bikini|blouse|boot|cap|clothes|clothing|coat|costume|dress|glove|hat|helmet|jacket|jean|jersey|outfit|pant|robe|shirt|shoe|short|skirt|suit|sweater|swimsuit|trouser|uniform|vest)
  => N(acl=wear/VERB[progressive](obj=C))',
 'A man in a coat left. => A man wearing a coat left.',
 'A man in a car left. =/> A man wearing a car left.'),
('entailment', 'posture', 'Who sits or stands somewhere is there.',
 'V:kneel|lie|sit|stand/VERB(nsubj=X, obl:at|obl:behind|obl:in|obl:in_front_of|obl:near|obl:next_to|obl:on|obl:under=P(det=_))
  => V:be/VERB[!progressive](nsubj=X, @P=P)',
 'A man is sitting on a boat. => A man is on a boat.',
 'A man is on a boat. =/> A man is sitting on a boat.'),
('entailment', 'outdoors', 'Some places are in the open.',
 'V/VERB(obl:at|obl:in|obl:on|obl:through=beach|field|forest|garden|lawn|meadow|park|street|yard(!nmod:of=_)) => V(advmod=outdoors/ADV)',
 'A dog is running in a field. => A dog is running outdoors.',
 'A dog is running in a kitchen. =/> A dog is running outdoors.'),
('entailment', 'outside', 'And so outside.',
 'V/VERB(obl:at|obl:in|obl:on|obl:through=beach|field|forest|garden|lawn|meadow|park|street|yard(!nmod:of=_)) => V(advmod=outside/ADV)',
 'A man is walking in a yard. => A man is walking outside.',
 'A man is walking in a room. =/> A man is walking outside.'),
('entailment', 'take-over', 'Who takes over a named firm or place acquires it; a duty is not acquired.',
 '"take over"/VERB(nsubj=X, obj=Y[name]) => acquire/VERB(nsubj=X, obj=Y)',
 'Acme took over Initech. => Acme acquired Initech.',
 'Eva took over the cooking. =/> Eva acquired the cooking.'),
('entailment', 'beat-a-rival', 'Where both sides are named, and neither is a person, to beat is to defeat.',
 'beat/VERB(nsubj=X[name, !person], obj=Y[name, !person]) => defeat/VERB(nsubj=X, obj=Y)',
 'Norway beat Brazil. => Norway defeated Brazil.',
 'Eva beat the eggs. =/> Eva defeated the eggs.'),
('entailment', 'establish', 'To establish something with a name is to found it.',
 'establish/VERB(obj=Y[name, !person], !obl:as=_) => found/VERB(obj=Y)',
 'Eva established Acme. => Eva founded Acme.',
 'Eva established the truth. =/> Eva founded the truth.'),
('entailment', 'execute', 'To execute a person is to kill them.',
 'execute/VERB(obj=Y[person]) => kill/VERB(obj=Y)',
 'The king executed Karl Lind. => The king killed Karl Lind.',
 'The king executed the plan. =/> The king killed the plan.'),
('entailment', 'invade', 'To invade a named place is to attack it.',
 'invade/VERB(obj=Y[name]) => attack/VERB(obj=Y)',
 'The army invaded Norway. => The army attacked Norway.',
 'The reporter invaded her privacy. =/> The reporter attacked her privacy.'),
('entailment', 'run-after', 'To run after is to chase.',
 'run/VERB(nsubj=X, obl:after=Y[!time](det=a|an)) => chase/VERB(nsubj=X, obj=Y)',
 'A dog is running after a ball. => A dog is chasing a ball.',
 'A dog is running with a ball. =/> A dog is chasing a ball.'),
('entailment', 'body-of-water', 'Water that one can be in or near is a body of water.',
 'H(obl:in|obl:in_front_of|obl:near|nmod:in_front_of|nmod:near=W:water(det=the)) => H(@W=body/NOUN[singular](det=a/DET, nmod:of=W))',
 'A man is standing in the water. => A man is standing in a body of water.',
 'A man is drinking the water. =/> A man is drinking a body of water.'),
('entailment', 'blond', 'Who is blond has blond hair.',
 'N:boy|child|girl|lady|man|person|woman(amod=A:blond|blonde) => N(nmod:with=hair/NOUN(amod=A))',
 'A blond woman left. => A woman with blond hair left.',
 'A tall woman left. =/> A woman with blond hair left.'),
('entailment', 'participle-before', '"A car that is burning" is "a burning car".',
 'N(acl=V[progressive](!*=_)) <=> N(amod=V)',
 'Eva saw a dog that was barking. => Eva saw a barking dog.',
 'Eva saw a dog that was not barking. =/> Eva saw a barking dog.'),
('entailment', 'having-lunch', 'Who has lunch eats.',
 'have/VERB(nsubj=X, obj=breakfast|dinner|lunch|meal|supper) => eat/VERB(nsubj=X)',
 'A man is having lunch. => A man is eating.',
 'A man is cooking lunch. =/> A man is eating.'),
('entailment', 'together', 'Who dances with another is one of two who dance.',
 'V:argue|chat|dance|fight|shake|speak|talk|travel|walk|wrestle/VERB(nsubj=X(!conj:*=_), obl:with=Y:boy|child|girl|lady|man|person|woman(det=a|an|the))
  => V(nsubj=Y(conj:and=X))',
 'A woman is dancing with a man. => A man and a woman are dancing.',
 'A woman is dancing for a man. =/> A man and a woman are dancing.'),
('entailment', 'looking-at', 'To inspect or watch is to look at.',
 'check|examine|inspect|watch/VERB(nsubj=X, obj=Y) => look/VERB(nsubj=X, obl:at=Y)',
 'A boy is checking a calendar. => A boy is looking at a calendar.',
 'A boy is looking at a calendar. =/> A boy is checking a calendar.'),
('entailment', 'becoming', 'Who becomes or remains something is it.',
 'become|remain|stay/VERB(nsubj=X, xcomp=Y) => be/VERB(nsubj=X, xcomp=Y)',
 'Eva became a lawyer. => Eva was a lawyer.',
 'Eva seemed a lawyer. =/> Eva was a lawyer.'),
('entailment', 'appointment', 'Who is made something becomes it.',
 'appoint|crown|elect|name/VERB(obj=X, xcomp|obl:as=Y/NOUN|PROPN, !nsubj=_) => become/VERB(nsubj=X, xcomp=Y)',
 'Eva was elected mayor. => Eva became mayor.',
 'Eva was nominated as mayor. =/> Eva became mayor.'),
('entailment', 'serving-as', 'Who serves as something is it.',
 'serve|work/VERB(nsubj=X, obl:as=Y) => be/VERB(nsubj=X, xcomp=Y)',
 'Eva works as a lawyer. => Eva is a lawyer.',
 'Eva poses as a lawyer. =/> Eva is a lawyer.'),
('entailment', 'located', 'To be located in a place is to be there.',
 'locate|situate|base/VERB(obj=X, obl:in=P) <=> be/VERB(nsubj=X, obl:in=P)',
 'The mill is located in Bergen. => The mill is in Bergen.',
 'The mill is known in Bergen. =/> The mill is in Bergen.'),
('entailment', 'able', 'Who is able to can.',
 'be[present](nsubj=X, xcomp=able(xcomp=V/VERB)) => V(nsubj=X, aux=can/AUX)',
 'The patient is able to climb stairs. => The patient can climb stairs.',
 'The patient is able to climb stairs. =/> The patient climbs stairs.'),
('entailment', 'lack', 'To lack is not to have.',
 'lack/VERB(nsubj=X, obj=Y) <=> have/VERB(nsubj=X, advmod=not/PART, obj=Y)',
 'The house lacks a garden. => The house has no garden.',
 'The house lacks a large garden. =/> The house has no garden.'),
('antonym', 'no-longer-so', 'A former senator is not a senator.',
 'be[present](xcomp=N/NOUN(amod=former)) >< be[present](xcomp=N)',
 'Karl is a former senator. >< Karl is a senator.',
 'Karl is a former senator. =/> Karl was a senator.'),
('entailment', 'definite-plural', '"The items" are all of them.',
 'V(obj=N/NOUN[plural](det=the, !nummod=_)) => V(obj=N(det=every/DET))',
 'The clerk read the items on the list. => The clerk read every item on the list.',
 'The clerk read some items on the list. =/> The clerk read every item on the list.'),
('antonym', 'near-far', 'What is near is not far.',
 'be(obl:near=P) >< be(xcomp=far/ADV, obl:from=P)',
 'The horse is near the barrel. >< The horse is far from the barrel.',
 'The horse is near the barrel. =/> The horse is far from the gate.'),
('antonym', 'asymmetry', 'Neither of two things exceeds the other if the other exceeds it.',
 'be(nsubj=X, xcomp=A[comparative](obl:than=Y)) >< be(nsubj=Y, xcomp=A(obl:than=X))',
 'The lake is deeper than the river. >< The river is deeper than the lake.',
 'The lake is deeper than the river. =/> The river is wider than the lake.'),

('entailment', 'buy-pay', 'A buyer pays the price.',
 'buy|purchase/VERB(nsubj=X, obj=Y, obl:for=Z[amount]) => pay/VERB(nsubj=X, obj=Z, obl:for=Y)',
 'Eva bought the lamp for 40 dollars. => Eva paid 40 dollars for the lamp.',
 'Eva bought the lamp for Karl. =/> Eva paid Karl for the lamp.'),
('entailment', 'sell-pay', 'So does the one to whom a thing is sold.',
 'sell/VERB(nsubj=X, obj=Y, obl:to=B, obl:for=Z[amount]) => pay/VERB(nsubj=B, obj=Z, obl:for=Y, obl:to=X)',
 'Karl sold the lamp to Eva for 40 dollars. => Eva paid 40 dollars for the lamp.',
 'Karl sold the lamp to Eva for 40 dollars. =/> Karl paid 40 dollars for the lamp.'),
('entailment', 'sold-to', 'The one to whom a thing is sold buys it.',
 'sell/VERB(obj=Y, obl:to=B, !nsubj=_) => buy/VERB(nsubj=B, obj=Y)',
 'The lamp was sold to Eva. => Eva bought the lamp.',
 'The lamp was sold to Eva. =/> Karl bought the lamp.'),
('entailment', 'belong', 'What one owns belongs to one.',
 'own/VERB(nsubj=X, obj=Y) => belong/VERB(nsubj=Y, obl:to=X)',
 'Eva owns the mill. => The mill belongs to Eva.',
 'Eva owns the mill. =/> Eva belongs to the mill.'),
('entailment', 'belong-to-a-person', 'What belongs to a person is owned; what belongs to a group is its member.',
 'belong/VERB(nsubj=Y, obl:to=X[person]) => own/VERB(nsubj=X, obj=Y)',
 'The mill belongs to John Smith. => John Smith owns the mill.',
 'The fox belongs to the dog family. =/> The dog family owns the fox.'),
('entailment', 'work-for', 'One works for one''s employer.',
 'employ/VERB(nsubj=X, obj=Y[name]) <=> work/VERB(nsubj=Y, obl:for=X)',
 'Norvik employs Eva Lund. => Eva Lund works for Norvik.',
 'Norvik employs Eva Lund. =/> Norvik works for Eva Lund.'),
('entailment', 'lose-to', 'Who is beaten loses.',
 'beat|defeat/VERB(nsubj=X[name], obj=Y[name]) => lose/VERB(nsubj=Y, obl:to=X)',
 'Norway defeated Spain. => Spain lost to Norway.',
 'Norway defeated Spain. =/> Norway lost to Spain.'),
('entailment', 'symmetric', 'Some things are done to each other.',
 'V:marry|meet|resemble|border/VERB(nsubj=X, obj=Y[name]) <=> V(nsubj=Y, obj=X)',
 'Maria Olsen met Peter Lund. => Peter Lund met Maria Olsen.',
 'Eva admired Karl. =/> Karl admired Eva.'),
('synonym', 'take-place', 'To take place is to happen.',
 'take/VERB(obj=place) <=> happen/VERB',
 'The crash took place in Oslo. => The crash happened in Oslo.',
 'The driver took a seat in Oslo. =/> The driver happened in Oslo.');

WITH converses (giving, given, getting, got) AS (VALUES
  ('sell', 'sold', 'buy', 'bought'), ('lend', 'lent', 'borrow', 'borrowed'), ('give', 'gave', 'receive', 'received'),
  ('teach', 'taught', 'learn', 'learned'), ('export', 'exported', 'import', 'imported'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'entailment', format('%s-%s', giving, getting), 'One transfer, seen from either end.',
       format('%s/VERB(nsubj=X, obj=Y, obl:to=Z) <=> %s/VERB(nsubj=Z, obj=Y, obl:from=X)', giving, getting),
       format('Norway %s the method to Spain. => Spain %s the method from Norway.', given, got),
       format('Norway %s the method to Spain. =/> Norway %s the method from Spain.', given, got)
FROM converses;

WITH places (narrow, arrow, wide) AS (VALUES
  ('next to', '<=>', 'beside'), ('next to', '=>', 'near'), ('beside', '=>', 'near'), ('inside', '=>', 'in'), ('on top of', '=>', 'on'),
  ('beneath', '<=>', 'under'), ('underneath', '<=>', 'under'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'entailment', replace(format('%s-%s', narrow, wide), ' ', '-'), 'One preposition of place gives another.',
       format('H(obl:%s|nmod:%s=P) %s H(obl:%s=P)', replace(narrow, ' ', '_'), replace(narrow, ' ', '_'), arrow, wide),
       format('The cat slept %s the box. => The cat slept %s the box.', narrow, wide),
       format('The cat slept behind the box. =/> The cat slept %s the box.', wide)
FROM places;

WITH sides (doing, one, other) AS (VALUES
  ('sleeping', 'inside', 'outside'), ('flying', 'above', 'below'), ('flying', 'over', 'under'), ('sleeping', 'behind', 'in front of'),
  ('jumping', 'into', 'out of'), ('jumping', 'onto', 'off'), ('climbing', 'up', 'down'), ('sleeping', 'with', 'without'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'antonym', replace(format('%s-%s', one, other), ' ', '-'), 'Some prepositions are opposites.',
       format('H(obl:%s=P) >< H(obl:%s=P)', replace(one, ' ', '_'), replace(other, ' ', '_')),
       format('The cat is %s %s the box. >< The cat is %s %s the box.', doing, one, doing, other),
       format('A cat is %s %s the box. =/> A cat is %s %s the box.', doing, one, doing, other)
FROM sides;

WITH changes (up, down) AS (VALUES ('increase', 'reduce'), ('increase', 'decrease'), ('increase', 'lower'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'antonym', format('%s-%s', up, down), 'What makes a thing greater does not make it smaller.',
       format('%s/VERB(obj=Y) >< %s/VERB(obj=Y)', up, down),
       format('The drug %ss pain. >< The drug %ss pain.', up, down),
       format('The drug %ss pain. =/> The drug %ss fever.', up, down)
FROM changes;

-- Everyday words whose everyday sense WordNet ranks low, or links otherwise.
WITH nouns (narrow, arrow, wide) AS (VALUES
  ('boy', '=>', 'child'), ('boy', '=>', 'kid'), ('girl', '=>', 'kid'), ('woman', '=>', 'lady'), ('man', '=>', 'guy'),
  ('motorcycle', '<=>', 'motorbike'), ('beach', '=>', 'shore'), ('lawn', '=>', 'grass'), ('cap', '=>', 'hat'),
  ('beach', '<=>', 'seashore'), ('stunt', '=>', 'trick'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT iif(arrow = '=>', 'hypernym', 'synonym'), format('%s-%s', narrow, wide), 'An everyday word for the same thing.',
       format('%s/NOUN %s %s/NOUN', narrow, arrow, wide),
       format('Eva saw the %s. => Eva saw the %s.', narrow, wide), format('Eva saw the table. =/> Eva saw the %s.', wide)
FROM nouns;

WITH manners (narrow, doing, wide, also_doing, what) AS (VALUES
  ('strum', 'strumming', 'play', 'playing', 'a guitar'), ('sprinkle', 'sprinkling', 'put', 'putting', 'salt on a pizza'),
  ('trek', 'trekking', 'hike', 'hiking', 'in the woods'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'hypernym', format('%s-%s', narrow, wide), 'A plainer verb for the same deed.', format('%s/VERB => %s/VERB', narrow, wide),
       format('A man is %s %s. => A man is %s %s.', doing, what, also_doing, what),
       format('A man is not %s %s. =/> A woman is %s %s.', doing, what, also_doing, what)
FROM manners;

WITH coverings (noun, adjective) AS (VALUES ('grass', 'grassy'), ('snow', 'snowy'), ('mud', 'muddy'), ('dust', 'dusty'), ('sand', 'sandy'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'entailment', format('covered-%s-%s', preposition, noun), 'An adjective says what covers a thing.',
       format('N(acl=cover[passive](obl:%s=%s)) <=> N(amod=%s/ADJ)', role, noun, adjective),
       format('Eva saw a %s road. => Eva saw a road covered %s %s.', adjective, preposition, noun),
       format('Eva saw a long road. =/> Eva saw a road covered %s %s.', preposition, noun)
FROM coverings JOIN (SELECT 'in' AS preposition, 'in' AS role UNION SELECT 'with', 'with' UNION SELECT 'by', 'agent')
ORDER BY noun, preposition;

WITH scales (more, more_form, less, less_form) AS (VALUES
  ('tall', 'taller', 'short', 'shorter'), ('long', 'longer', 'short', 'shorter'), ('large', 'larger', 'small', 'smaller'),
  ('big', 'bigger', 'small', 'smaller'), ('old', 'older', 'young', 'younger'), ('high', 'higher', 'low', 'lower'),
  ('fast', 'faster', 'slow', 'slower'), ('heavy', 'heavier', 'light', 'lighter'), ('rich', 'richer', 'poor', 'poorer'),
  ('strong', 'stronger', 'weak', 'weaker'), ('wide', 'wider', 'narrow', 'narrower'), ('warm', 'warmer', 'cold', 'colder'),
  ('expensive', 'more expensive', 'cheap', 'cheaper'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'entailment', format('%s-%s', more, less), 'One comparison, seen from either end.',
       format('be(nsubj=X, xcomp=A:%s[comparative](obl:than=Y)) <=> be(nsubj=Y, xcomp=A:%s[comparative](obl:than=X))', more, less),
       format('The lion is %s than the horse. => The horse is %s than the lion.', more_form, less_form),
       format('The lion is %s than the horse. =/> The horse is %s than the zebra.', more_form, less_form)
FROM scales;

WITH light_verbs (light, did, noun, verb, done) AS (VALUES
  ('make', 'made', 'decision', 'decide', 'decided'), ('make', 'made', 'complaint', 'complain', 'complained'),
  ('make', 'made', 'payment', 'pay', 'paid'), ('make', 'made', 'promise', 'promise', 'promised'),
  ('make', 'made', 'choice', 'choose', 'chose'), ('make', 'made', 'confession', 'confess', 'confessed'),
  ('take', 'took', 'walk', 'walk', 'walked'), ('take', 'took', 'bath', 'bathe', 'bathed'),
  ('take', 'took', 'look', 'look', 'looked'), ('take', 'took', 'nap', 'sleep', 'slept'),
  ('give', 'gave', 'speech', 'speak', 'spoke'), ('give', 'gave', 'reply', 'reply', 'replied'),
  ('have', 'had', 'conversation', 'talk', 'talked'), ('have', 'had', 'fight', 'fight', 'fought'),
  ('take', 'took', 'break', 'rest', 'rested'),
  ('do', 'did', 'dance', 'dance', 'danced'), ('pay', 'paid', 'visit', 'visit', 'visited'))
INSERT INTO builtin_rules (relation, id, description, rule, fires, must_not_fire)
SELECT 'derivation', format('%s-%s', light, noun), 'A light verb leaves its meaning to its noun.',
       format('%s/VERB(nsubj=X, obj=%s) => %s/VERB(nsubj=X)', light, noun, verb),
       format('The mayor %s a %s. => The mayor %s.', did, noun, done),
       format('The mayor described a %s. =/> The mayor %s.', noun, done)
FROM light_verbs;


-- Chinese. Its trees have the same scheme, and its grammar is these rules alone.

WITH chinese (relation, id, description, rule, fires, must_not_fire) AS (VALUES

('canonical', 'passive', 'The noun after 被 is the subject, and the one before it the object.',
 'V[passive](nsubj:pass=X, obl:agent=Y, !obj=_) <=> V[was-passive, !passive](nsubj=Y, obj=X)',
 '小偷被警察抓住了。 => 警察抓住了小偷。', '小偷被警察抓住了。 =/> 小偷抓住了警察。'),

('canonical', 'agentless-passive', 'So is the one before a bare 被.',
 'V[passive](nsubj:pass=X, !obj=_) <=> V[was-passive, !passive](obj=X)',
 '警察逮捕了小偷。 => 小偷被逮捕了。', '警察逮捕了小偷。 =/> 警察被逮捕了。'),

('canonical', 'ba', 'The noun after 把 or 将 is the object.',
 'V(obl:把|obl:将=X, !obj=_) <=> V(obj=X)',
 '他把窗户打开了。 => 他打开了窗户。', '警察把小偷抓住了。 =/> 小偷抓住了警察。'),

('canonical', 'suffering', '"遭到台风袭击" is a passive.',
 '遭|遭到|遭受|受到(nsubj=X, obj=V:袭击|攻击|破坏|批评|打击|影响|抢劫|拒绝|欢迎|表扬(compound|nmod|nmod:的=Y))
  <=> V/VERB(nsubj=Y, obj=X)',
 '这个城市遭到台风的袭击。 => 台风袭击了这个城市。', '这个城市遭到台风的袭击。 =/> 这个城市袭击了台风。'),

('canonical', 'suffering-clause', 'So it is where the parser sees a clause in it.',
 '遭|遭到|遭受|受到(nsubj=X, ccomp=V/VERB(nsubj=Y, !obj=_)) <=> V(nsubj=Y, obj=X)',
 '福建沿海在去年夏天遭台风袭击。 => 台风袭击了福建沿海。', '福建沿海在去年夏天遭台风袭击。 =/> 福建沿海袭击了台风。'),

('canonical', 'de', 'Between nouns, 的 may be left out.',
 'N(nmod:的|nmod=M) <=> N(compound=M)',
 '公司的经理辞职了。 => 公司经理辞职了。', '公司的经理辞职了。 =/> 学校经理辞职了。'),

('canonical', 'time', 'So may 在 before a time.',
 'V(obl:在|obl:于=T[time]) <=> V(obl=T)',
 '银行在去年关闭了。 => 银行去年关闭了。', '银行在去年关闭了。 =/> 银行今年关闭了。'),

('canonical', 'negation', '没, 没有 and 未 deny as 不 does.',
 'N:没|没有|未|并未|尚未|未曾|不曾/PART <=> N:不',
 '公司没有发布新产品。 >< 公司发布了新产品。', '公司没有发布新产品。 =/> 公司发布了报告。'),

('canonical', 'not-having', 'As a verb, 没有 is the denial of 有.',
 'V:没有|没/VERB <=> V:有(advmod=不/PART)',
 '他没有孩子。 >< 他有孩子。', '他没有孩子。 =/> 他有汽车。'),

('syntactic', 'conjunct-order', 'Conjuncts may change places.',
 'X/NOUN|PROPN|PRON[!moved](conj:and|conj:or=Y/NOUN|PROPN|PRON) <=> Y[moved](@Y=X[moved])',
 '他买了苹果和香蕉。 => 他买了香蕉和苹果。', '他买了苹果或者香蕉。 =/> 他买了香蕉。'),

('syntactic', 'conjoined-verb', 'A verb without a subject shares that of the verb before it.',
 'V[!was-passive](nsubj=S, conj:and=W/VERB|ADJ[!was-passive, !passive](!nsubj:*=_)) +> W(nsubj=S)',
 '他打开了门，走进了房间。 => 他走进了房间。', '他打开了门，她走进了房间。 =/> 他走进了房间。'),

('syntactic', 'embedded-clause', 'A clause within another is a statement too.',
 '_(ccomp|advcl:*|conj:and=C/VERB|ADJ(nsubj=S)) +> C(nsubj=S)',
 '他打开了门，她走进了房间。 => 她走进了房间。', '他认为她走进了房间。 =/> 她走进了房间。'),

('syntactic', 'control', 'The subject of a verb is that of its complement.',
 'V(nsubj=S, xcomp=W/VERB(!nsubj:*=_), !obj=_) +> W(nsubj=S)',
 '他开始学习英语。 => 他学习英语。', '他打算学习英语。 =/> 他学习英语。'),

('syntactic', 'relative-subject', 'The noun after a clause with 的 is the subject that it lacks.',
 'N(acl:relcl=V/VERB(!nsubj:*=_, obj=O)) +> V(nsubj=N, obj=O)',
 '戴帽子的男人笑了。 => 男人戴帽子。', '戴帽子的男人笑了。 =/> 女人戴帽子。'),

('syntactic', 'relative-object', 'Or else it is the object.',
 'N:!时候|时间|地方|原因|方式|消息|可能性(acl:relcl=V/VERB(nsubj=S, !obj=_)) +> V(nsubj=S, obj=N)',
 '我喜欢他写的小说。 => 他写小说。', '我喜欢他写的小说。 =/> 我写小说。'),

('annotation', 'modifier', 'A modifier narrows its head, and holds if its head does.',
 '_(amod|advmod|compound|nummod|nmod:*|obl:*|acl:relcl|conj:and|appos=_{optional, true})',
 '他昨天买了新的电脑。 => 他买了电脑。', '他买了电脑。 =/> 他昨天买了新的电脑。'),

('annotation', 'argument', 'So does an argument.',
 '_(nsubj:*|obj=_{true})',
 '我认识戴帽子的男人。 => 男人戴帽子。', '我不认识戴帽子的男人。 =/> 我认识男人。'),

('annotation', 'agent-unsaid', 'The agent of a verb with an object may go unsaid, as in a passive.',
 '_/VERB(nsubj=_{optional}, obj=_)',
 '公司解雇了经理。 => 经理被解雇了。', '经理被解雇了。 =/> 公司解雇了经理。'),

('annotation', 'article', '一个 says no more than a bare noun does.',
 '_(det=一{idle}(!*=_))',
 '他买了电脑。 => 他买了一台电脑。', '他买了电脑。 =/> 他买了三台电脑。'),

('annotation', 'demonstrative', 'A noun with 这 or 那 refers to something known.',
 '_(det=这|那|这些|那些|该|此{definite, optional})',
 '这家银行关闭了。 => 银行关闭了。', '银行关闭了。 =/> 这家银行关闭了。'),

('annotation', 'bare-subject', 'So does a bare noun before the verb.',
 '_(nsubj=_/NOUN{known}(!det=_, !nummod=_))',
 '老师不喜欢音乐。 >< 老师喜欢音乐。', '一位老师不喜欢音乐。 =/> 一位老师喜欢音乐。'),

('annotation', 'idle-adverb', 'Some adverbs only mark aspect or tie sentences together.',
 '_(advmod=正在|正|在|已|已经|都|也{idle}(!*=_))',
 '他看书。 => 他正在看书。', '他看书。 =/> 他经常看书。'),

('annotation', 'disjunct', '或者 widens its head, and asserts neither side.',
 '_(conj:or=_{widens, hedges})',
 '他买了苹果。 => 他买了苹果或者香蕉。', '他买了苹果或者香蕉。 =/> 他买了苹果。'),

('annotation', 'conjoined-clause', 'A further verb is outside the negation of the first.',
 '_/VERB|ADJ(conj:and=_/VERB|ADJ{apart}, !aux=_, !mark=_, !advcl:*=_)',
 '他没有买电脑，她买了手机。 => 她买了手机。', '他没有买电脑。 =/> 他没有买电脑，她买了手机。'),

('annotation', 'universal', 'What holds of all holds of all of a narrower kind.',
 '_(det|amod=所有|每|全部|任何|一切{universal, head-down, optional})',
 '所有学生都通过了考试。 => 所有年轻的学生都通过了考试。', '所有年轻的学生都通过了考试。 =/> 所有学生都通过了考试。'),

('annotation', 'only', 'What follows 只 may be made neither wider nor narrower.',
 '_(advmod=只|仅|仅仅, obj=_{flat})',
 '他只买新的电脑。 =/> 他只买电脑。', '他只买电脑。 =/> 他只买新的电脑。'),

('annotation', 'proportional', 'A share or a rank within one kind says nothing of another.',
 '_(advmod|amod|det|nummod=唯一|最|最大|最高|最好|大多数|多数|大部分|少数{scoped, head-flat})',
 '大多数年轻的学生通过了考试。 =/> 大多数学生通过了考试。', '大多数学生通过了数学考试。 => 大多数学生通过了考试。'),

('annotation', 'at-most', 'An upper bound holds of what is narrower.',
 '_(nummod=_[at-most]{head-down, scope-down})',
 '不到十名学生通过了数学考试。 =/> 不到十名学生通过了考试。', '十名学生通过了数学考试。 => 十名学生通过了考试。'),

('annotation', 'privative', 'A former or a fake thing is not that thing.',
 '_(amod|compound=前|前任|原|假|伪|副|准|未来|所谓{kept, head-flat})',
 '他是前总统。 =/> 他是总统。', '他是新总统。 => 他是总统。'),

('annotation', 'not', '不 negates its head.',
 '_(advmod=不|别|从未|从不|并不|绝不|决不|毫不|不再{negates})',
 '他不喜欢音乐。 >< 他喜欢音乐。', '他不喜欢古典音乐。 =/> 他不喜欢音乐。'),

('annotation', 'modal', 'A modal leaves it open whether its verb holds.',
 '_(aux=_{hedges, scoped})',
 '他可能开始学习英语。 =/> 他学习英语。', '他可能去上海。 =/> 他去上海。'),

('annotation', 'hedge', 'So do some adverbs.',
 '_(advmod=也许|或许|大概|似乎|好像|据说|几乎|差点|差点儿|差一点|差一点儿|险些|只有|恐怕|未必|不一定|是否|将|即将|将要|很少|难以|无法|不必|不用{hedges})',
 '他也许去了上海。 =/> 他去了上海。', '他终于去了上海。 => 他去了上海。'),

('annotation', 'source', 'What is said according to someone is only reported.',
 '_(obl:据|obl:根据=报道|传闻|传言|消息|说法|估计{hedges})',
 '据报道，公司倒闭了。 =/> 公司倒闭了。', '根据合同，公司付了钱。 => 公司付了钱。'),

('annotation', 'fiction', 'What happens in a film or a dream need not happen.',
 '_/VERB(obl:*=电影|小说|故事|梦|传说|神话|理论{hedges})',
 '在电影里，外星人摧毁了伦敦。 =/> 外星人摧毁了伦敦。', '在花园里，他种了一棵树。 => 他种了一棵树。'),

('annotation', 'misread-report', 'What is dreamt or supposed is not asserted, although the parser conjoins it.',
 '梦见|梦到|以为|想象|假设|假装|声称|听说|怀疑(conj:and=_{doubted})',
 '他梦见她走了。 =/> 她走了。', '他来了，她走了。 => 她走了。'),

('annotation', 'exception', 'An exception cannot be left out.',
 '_(obl:除了|obl:除|obl:除了_以外|obl:除了_之外|obl:除_外|obl:除_以外=_{kept, flat})',
 '除了张三，所有人都来了。 =/> 所有人都来了。', '昨天所有人都来了。 => 所有人都来了。'),

('annotation', 'condition', 'A condition asserts neither itself nor what follows.',
 '_(advcl:如果|advcl:假如|advcl:要是|advcl:若|advcl:倘若|advcl:只要|advcl:一旦|advcl:万一=_{hedges, down})',
 '如果他去上海，我就去北京。 => 如果他明天去上海，我就去北京。', '如果他去上海，我就去北京。 =/> 我去北京。'),

('annotation', 'cause', 'A cause or a concession is taken as a fact.',
 '_(advcl:因为|advcl:由于|advcl:虽然|advcl:尽管=_{presupposed, optional, up})',
 '因为他生病了，会议取消了。 => 他生病了。', '如果他生病了，会议就取消。 =/> 他生病了。'),

('annotation', 'complement', 'Nothing is known of the clause of an unknown verb.',
 '_(ccomp|xcomp|advcl:*=_/VERB|ADJ{flat})',
 '他否认公司发布了新产品。 =/> 他否认公司发布了产品。', '他说公司发布了新产品。 => 他说公司发布了产品。'),

('annotation', 'attitude', 'Who says, believes or wants something says, believes or wants what follows from it.',
 '说|表示|认为|相信|觉得|希望|想|打算|计划|准备|决定|宣布|试图(ccomp|xcomp=_{up})',
 '他打算买新的电脑。 => 他打算买电脑。', '他打算买电脑。 =/> 他买了电脑。'),

('annotation', 'implicative', 'What is begun or continued happens.',
 '开始|继续|坚持|设法|被迫|得以(xcomp=_{true, up})',
 '他继续学习英语。 => 他学习英语。', '他希望学习英语。 =/> 他学习英语。'),

('annotation', 'refusal', 'What is refused or forgotten does not.',
 '拒绝|忘记|未能|避免(xcomp=_{false, down})',
 '他拒绝参加会议。 >< 他参加了会议。', '他打算参加会议。 =/> 他参加了会议。'),

('annotation', 'factive', 'What is known or found out is so.',
 '知道|发现|意识到|得知|承认|证实(ccomp=_{presupposed, up})',
 '他知道公司发布了新产品。 => 公司发布了新产品。', '他认为公司发布了新产品。 =/> 公司发布了新产品。'),

('annotation', 'predicate', 'What something is said to be holds if 是 does.',
 '是(xcomp=_/NOUN|PROPN{true})',
 '他是戴帽子的男人。 => 男人戴帽子。', '他不是医生。 =/> 他是老师。'))

INSERT INTO builtin_rules (language, relation, id, description, rule, fires, must_not_fire)
SELECT 'zh', relation, 'zh-' || id, description, rule, fires, must_not_fire FROM chinese;
