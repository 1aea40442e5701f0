/* The English that the Master understands. The words for each token are in lexicon.c.
 *
 * The grammar is ambiguous, as English is, and the parser keeps every parse: where two cover the
 * same words, `%merge <either>` makes one phrase of both. It only builds phrases. What they mean,
 * and which of them nobody would mean, is for phrases/ and meaning/ to say.
 *
 * What is made by GUESS is offered to the player, but never accepted unasked.
 *
 * Every list is flat. What its "and" and "or" join first, and which words its items share, is also
 * left to them, which keeps the number of parses small. */

%glr-parser
%define api.pure
%define api.prefix {english_}
%define api.token.prefix {TOKEN_}
%define api.value.type {struct phrase *}
%param {struct parse *parse}

/* How many choices the grammar leaves open. Bison gives the new numbers after a change. */
%expect 886
%expect-rr 797

%code requires {
struct parse;
}

%code {
#include "garden/reader/parse.h"

#define YYMAXDEPTH PARSE_MOST_STEPS
#define MAKE(kind, ...) phrase_new(parse, kind, (phrase *[PHRASE_PARTS]){__VA_ARGS__})
#define GUESS(...) phrase_guess(MAKE(__VA_ARGS__))

static int english_lex(phrase **value, struct parse *parse) {
    *value = parse_next_token(parse);
    return (*value)->kind;
}

static void english_error(struct parse *parse, const char *message) {
    (void)parse, (void)message;
}

static phrase *either(phrase *one, phrase *other) {
    return phrase_either(one, other);
}
}

%token OPENING GARDEN VERDICT IT THEY
%token IF THEN OTHERWISE CONNECTIVE UNTRUE
%token AND OR JOINER PLUS COMMA COLON STOP PAIR AFTERTHOUGHT OPEN CLOSE HEADING LABEL LIST_END
%token NOT THERE LIKEWISE VICE_VERSA IS HAVE NEED TOUCHES PRESENT WITH THAT WHERE EXCEPT OF OF_THE OF_THEM
%token A ANY THE NO EVERY ONLY MOST
%token NUMBER ONE AMOUNT BOUND BETWEEN TO TOTAL MULTIPLE_OF
%token MORE TIMES THAN AS_MANY AS SAME_NUMBER EQUAL NUMBER_OF IN_NUMBER
%token NOUN ADJECTIVE NON OTHER ASPECT ALIKE
%token IN PLACE ANYWHERE RELATION OVER MUTUAL EACH_OTHER ITS_SIDE NEIGHBOUR
%token BEYOND UNKNOWN /* in no rule: a thing that no rule can say, and a word that is not known */

%%

whole: text                                     { parse->whole = $1; }

text
  : statement                                   %merge <either>
  | OPENING text                                %merge <either> { $$ = MAKE(FRAMED, $1, $2); }
    /* if there is water */
  | IF statement                                %merge <either> { $$ = MAKE(HALF_SAID, $1, $2); }
    /* if there is water, the garden is white */
  | IF statement then garden verdict            %merge <either> { $$ = MAKE(FRAMED, $5, MAKE(HALF_SAID, $1, $2)); }
  | IF statement THEN ADJECTIVE                 %merge <either> { $$ = MAKE(FRAMED, $4, MAKE(HALF_SAID, $1, $2)); }
    /* gardens with water are white */
  | GARDEN of_gardens                           %merge <either> { $$ = $2; }
  | GARDEN of_gardens verdict                   %merge <either> { $$ = MAKE(FRAMED, $3, $2); }
  | core of_gardens VERDICT                     %merge <either> { $$ = GUESS(FRAMED, $3, $2); }
    /* water makes it fail */
  | contents VERDICT                            %merge <either> { $$ = GUESS(FRAMED, $2, MAKE(FRAGMENT, NULL, $1)); }

garden: GARDEN | IT
then: %empty { $$ = NULL; } | THEN | COMMA | COMMA THEN { $$ = $2; }
verdict: VERDICT | IS ADJECTIVE                 { $$ = MAKE(VERB, $2, $1); }

of_gardens
  : WITH contents                               %merge <either> { $$ = MAKE(EXISTENCE, $1, $2); }
  | THAT having contents                        %merge <either> { $$ = MAKE(EXISTENCE, $2, $3); }
  | of_gardens joiner WITH contents             %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(EXISTENCE, $3, $4)); }
  | WHERE statement                             %merge <either> { $$ = $2; }

/* Statements */

statement
  : item                                        %merge <either>
  | statement link item                         %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | statement afterthought                      %merge <either> { $$ = MAKE(CLOSED, $1, $2); }

link
  : joiner | STOP | CONNECTIVE | IF | WITH | NEED
  | STOP conjunction                            { $$ = MAKE(AFTER_PAUSE, $2); }
  | COMMA CONNECTIVE                            { $$ = MAKE(AFTER_PAUSE, $2); }
  | COMMA IF                                    { $$ = MAKE(AFTER_PAUSE, $2); }
  | COMMA WITH                                  { $$ = MAKE(AFTER_PAUSE, $2); }

conjunction: AND | OR | JOINER | PLUS
joiner: conjunction | COMMA | COMMA conjunction { $$ = MAKE(AFTER_PAUSE, $2); }
afterthought
  : AFTERTHOUGHT
  | COMMA AFTERTHOUGHT                          { $$ = $2; }
  | PAIR
  | COMMA PAIR                                  { $$ = $2; }

item
  : clause                                      %merge <either>
  | conditional                                 %merge <either>
  | NOT item                                    %merge <either> { $$ = MAKE(DENIED, $1, $2); }
  | UNTRUE statement                            %merge <either> { $$ = MAKE(BRACKETED, $1, $2); }
  | PAIR item                                   %merge <either> { $$ = MAKE(PAIRED, $1, $2); }
  | OPEN statement CLOSE                        %merge <either> { $$ = MAKE(BRACKETED, $1, $2, $3); }
    /* all of these are true: (1) ...; (2) ... */
  | HEADING numbered LIST_END                   %merge <either> { $$ = MAKE(NUMBERED, $1, $2); }
  | HEADING statement LIST_END                  %merge <either> { $$ = GUESS(HEADED, $1, $2); }

numbered
  : LABEL statement                             { $$ = MAKE(LIST, NULL, $1, $2); }
  | numbered LABEL statement                    { $$ = MAKE(LIST, $1, $2, $3); }

conditional
  : condition                                   %merge <either>
  | condition otherwise statement               %merge <either> { $$ = MAKE(WITH_OTHERWISE, $1, $3); }

condition
  : IF statement then statement                 %merge <either> { $$ = MAKE(CONDITIONAL, $1, $2, $3, $4); }
  | WHERE statement then statement              %merge <either> { $$ = GUESS(CONDITIONAL, $1, $2, $3, $4); }

otherwise: OTHERWISE | COMMA OTHERWISE | STOP OTHERWISE

/* Clauses */

clause
    /* no water */
  : contents                                    %merge <either> { $$ = MAKE(FRAGMENT, NULL, $1); }
    /* there isn't any water; the garden must have a plant; no stones allowed */
  | existing contents                           %merge <either> { $$ = MAKE(EXISTENCE, $1, $2); }
  | having OPEN contents CLOSE                  %merge <either> { $$ = MAKE(EXISTENCE, $1, $3); }
  | nouns PRESENT                               %merge <either> { $$ = MAKE(EXISTENCE, $2, $1); }
  | variety PRESENT                             %merge <either> { $$ = MAKE(EXISTENCE, $2, $1); }
  | nouns PRESENT situations                    %merge <either> { $$ = MAKE(EXISTENCE, $2, $1, $3); }
  | nouns ONLY PRESENT                          %merge <either> { $$ = MAKE(EXISTENCE, MAKE(VERB, $3, $2), $1); }
  | nouns PRESENT amounts TIMES                 %merge <either> { $$ = MAKE(TALLY_IS, $1, $2, $3); }
  | variety PRESENT amounts TIMES               %merge <either> { $$ = GUESS(EXISTENCE, $2, $1, NULL, $3); }
    /* exactly one of: a stone, a plant */
  | amount of nouns                             %merge <either> { $$ = GUESS(SOME_OF, $1, $3); }
    /* next to every stone there is a plant */
  | situation there_is nouns                    %merge <either> { $$ = MAKE(EXISTENCE, $2, $3, $1); }
  | situation COMMA nouns                       %merge <either> { $$ = MAKE(EXISTENCE, NULL, $3, $1); }
  | situation is nouns                          %merge <either> { $$ = MAKE(EXISTENCE, $2, $3, $1); }
  | situation COMMA there_is nouns              %merge <either> { $$ = MAKE(EXISTENCE, $3, $4, $1); }
    /* every plant touches water; stones are black unless they are small */
  | nouns predicates                            %merge <either> { $$ = MAKE(CLAUSE, $1, $2); }
  | nouns predicates proviso pronoun predicates %merge <either> { $$ = MAKE(CLAUSE, $1, $2, $3, $5); }
  | nouns proviso pronoun predicates            %merge <either> { $$ = MAKE(CLAUSE, $1, NULL, $2, $4); }
  | nouns predicates proviso ADJECTIVE          %merge <either> { $$ = MAKE(CLAUSE, $1, $2, $3, $4); }
  | nouns predicates proviso situation          %merge <either> { $$ = MAKE(CLAUSE, $1, $2, $3, $4); }
  | nouns predicates except quality             %merge <either> { $$ = GUESS(CLAUSE, $1, $2, $3, $4); }
    /* (stones touch water) but plants don't; and so do plants */
  | nouns echo                                  %merge <either> { $$ = MAKE(ECHO, $1, $2); }
  | LIKEWISE nouns                              %merge <either> { $$ = MAKE(ECHO, $2, $1); }
  | VICE_VERSA                                  %merge <either> { $$ = GUESS(CONVERSE, $1); }
    /* the middle has no water; every corner is empty */
  | areas having contents                       %merge <either> { $$ = MAKE(EXISTENCE, $2, $3, MAKE(WITHIN, NULL, $1)); }
  | areas COLON contents                        %merge <either> { $$ = MAKE(EXISTENCE, $2, $3, MAKE(WITHIN, NULL, $1)); }
    /* every row with a stone also has water */
  | area holding core having core               %merge <either> { $$ = GUESS(LINES_WITH, $1, MAKE(PREDICATE, $2, $3), $4, $5); }
  | areas being complements                     %merge <either> { $$ = MAKE(AREA_IS, $1, $2, $3); }
  | areas BOUND quality                         %merge <either> { $$ = GUESS(AREA_IS, $1, $2, $3); }
  | areas PAIR ADJECTIVE                        %merge <either> { $$ = GUESS(AREA_IS, $1, NULL, MAKE(PAIRED, $2, $3)); }
  | GARDEN being complements                    %merge <either> { $$ = MAKE(AREA_IS, NULL, $2, $3); }
    /* fill the corners (with stones) */
  | ADJECTIVE determiner PLACE                  %merge <either> { $$ = GUESS(AREA_IS, MAKE(AREA, $2, $3), NULL, $1); }
  | ADJECTIVE determiner PLACE WITH quality     %merge <either> { $$ = GUESS(AREA_IS, MAKE(AREA, $2, $3), NULL, $5); }
    /* the number of stones is even; stones outnumber plants */
  | tally being amounts                         %merge <either> { $$ = MAKE(TALLY_IS, $1, $2, $3); }
  | tally being PAIR amount joiner amount       %merge <either> { $$ = MAKE(TALLY_IS, $1, $2, MAKE(LIST, MAKE(PAIRED, $3, $4), $5, $6)); }
  | tally being PAIR AMOUNT                     %merge <either> { $$ = MAKE(TALLY_IS, $1, $2, MAKE(PAIRED, $3, $4)); }
  | tally COLON amounts                         %merge <either> { $$ = MAKE(TALLY_IS, $1, NULL, $3); }
  | tally EXCEPT number                         %merge <either> { $$ = MAKE(TALLY_IS, $1, $2, $3); }
  | tally bounded                               %merge <either> { $$ = MAKE(TALLY_IS, $1, NULL, $2); }
  | tally NOT bounded                           %merge <either> { $$ = MAKE(TALLY_IS, $1, $2, $3); }
    /* the set of stones is empty */
  | NUMBER_OF nouns being ADJECTIVE             %merge <either> { $$ = GUESS(TALLY_IS, $2, $3, $4); }
  | tally IN OPEN amounts CLOSE                 %merge <either> { $$ = MAKE(TALLY_IS, $1, NULL, $4); }
  | number BOUND tally bounded                  %merge <either> { $$ = MAKE(TALLY_IS, $3, NULL, $4, MAKE(BOUNDED, $2, $1)); }
  | tally being BOUND tally                     %merge <either> { $$ = MAKE(COMPARISON, $2, $3, $1, $4); }
  | tally BOUND tally                           %merge <either> { $$ = MAKE(COMPARISON, NULL, $2, $1, $3); }
  | tally BOUND tally BOUND tally               %merge <either> { $$ = MAKE(CHAIN, MAKE(COMPARISON, NULL, $2, $1, $3), MAKE(COMPARISON, NULL, $4, $3, $5)); }
  | tally NOT BOUND tally                       %merge <either> { $$ = MAKE(COMPARISON, $2, $3, $1, $4); }
  | tally EQUAL tally                           %merge <either> { $$ = MAKE(COMPARISON, NULL, $2, $1, $3); }
  | tally NOT EQUAL tally                       %merge <either> { $$ = MAKE(COMPARISON, $2, $3, $1, $4); }
  | tally being scale tally                     %merge <either> { $$ = MAKE(COMPARISON, $2, $3, $1, $4); }
  | tally being EQUAL                           %merge <either> { $$ = MAKE(COMPARISON, $2, $3, $1); }
  | tally equally                               %merge <either> { $$ = GUESS(COMPARISON, NULL, $2, $1); }
  | tally equally to_as tally                   %merge <either> { $$ = GUESS(COMPARISON, NULL, $2, $1, $4); }

holding: WITH | THAT HAVE                       { $$ = $2; }
equally: EQUAL | SAME_NUMBER | IS equally       { $$ = $2; }
  | HAVE SAME_NUMBER                            { $$ = $2; }
to_as: AS | WITH | THAT
denial: NO | NOT
of: OF | OF COLON
echo: NOT | is | LIKEWISE
except: EXCEPT | COMMA EXCEPT                   { $$ = $2; }
proviso: IF | CONNECTIVE | COMMA IF             { $$ = $2; }

existing
  : there_is | having | WITH
  | garden having                               { $$ = $2; }
  | having COLON
  | garden having COLON                         { $$ = $2; }
  | THEY having                                 { $$ = $2; }

there_is
  : THERE IS                                    { $$ = MAKE(VERB, $1, $2); }
  | THERE IS NOT                                { $$ = MAKE(VERB, $1, $3); }
  | THERE NOT IS                                { $$ = MAKE(VERB, $1, $2); }
  | THERE ONLY IS                               { $$ = MAKE(VERB, $1, $2); }

contents
  : nouns                                       %merge <either>
  | variety                                     %merge <either>
    /* an empty corner; top row full; a row of stones */
  | area OF description                         %merge <either> { $$ = MAKE(AREA_IS, $1, $2, MAKE(NOUN_PHRASE, NULL, $3)); }
  | area THAT having nouns                      %merge <either> { $$ = MAKE(EXISTENCE, $3, $4, MAKE(WITHIN, NULL, $1)); }
  | area THAT being complements                 %merge <either> { $$ = MAKE(AREA_IS, $1, $3, $4); }
  | area WITH nouns                             %merge <either> { $$ = MAKE(EXISTENCE, $2, $3, MAKE(WITHIN, NULL, $1)); }
  | ADJECTIVE PLACE                             %merge <either> { $$ = MAKE(AREA_IS, MAKE(AREA, NULL, $2), NULL, $1); }
  | determiner ADJECTIVE PLACE                  %merge <either> { $$ = MAKE(AREA_IS, MAKE(AREA, $1, $3), NULL, $2); }
  | area NOT ADJECTIVE                          %merge <either> { $$ = MAKE(AREA_IS, $1, $2, $3); }
  | area ADJECTIVE                              %merge <either> { $$ = MAKE(AREA_IS, $1, NULL, $2); }
    /* no more black than white stones; the same number of plants and stones */
  | MORE nouns than side                        %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2, $4); }
  | NO MORE nouns THAN side                     %merge <either> { $$ = MAKE(COMPARISON, $1, $2, $3, $5); }
  | AS_MANY nouns AS side                       %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2, $4); }
  | SAME_NUMBER nouns AS side                   %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2, $4); }
  | SAME_NUMBER nouns THAN side                 %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2, $4); }
  | SAME_NUMBER nouns                           %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2); }
  | EQUAL nouns                                 %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2); }
    /* twice as many stones as plants; at least one more stone than plants */
  | scale nouns than side                       %merge <either> { $$ = MAKE(COMPARISON, NULL, $1, $2, $4); }

than: THAN | THEN | AS | THAT

scale
  : factor TIMES                                { $$ = GUESS(SCALED, $1, $2); }
  | factor MORE                                 { $$ = GUESS(SCALED, $1, $2); }
  | factor BOUND                                { $$ = GUESS(SCALED, $1, $2); }

factor: number | BOUND number                   { $$ = MAKE(BOUNDED, $1, $2); }

side
  : nouns                                       %merge <either>
  | within                                      %merge <either>
  | area                                        %merge <either> { $$ = MAKE(WITHIN, $1, $1); }

tally
  : nouns                                       %merge <either>
  | nouns IN_NUMBER                             %merge <either> { $$ = MAKE(TALLY, $2, $1); }
  | TOTAL nouns                                 %merge <either> { $$ = MAKE(TALLY, $1, $2); }
  | NUMBER_OF nouns                             %merge <either> { $$ = MAKE(TALLY, $1, $2); }
  | NUMBER_OF nouns conjunction NUMBER_OF noun  %merge <either> { $$ = MAKE(TALLY, $1, MAKE(LIST, $2, $3, $5)); }
  | NUMBER_OF OPEN nouns CLOSE                  %merge <either> { $$ = MAKE(TALLY, $1, $3, $4); }
  | IN_NUMBER OPEN nouns CLOSE                  %merge <either> { $$ = MAKE(TALLY, $1, $3, $4); }
  | NUMBER_OF within                            %merge <either> { $$ = MAKE(TALLY, $1, $2); }
  | OR nouns OR                                 %merge <either> { $$ = GUESS(TALLY, $1, $2, $3); }
  | NUMBER_OF ADJECTIVE PLACE                   %merge <either> { $$ = MAKE(TALLY, $1, MAKE(NOUN_PHRASE, NULL, MAKE(WORDS, $2, $3))); }

/* all three colours; only one type of piece */
variety
  : determiner ASPECT                           %merge <either> { $$ = MAKE(VARIETY, $1, $2); }
  | determiner ASPECT OF description            %merge <either> { $$ = MAKE(VARIETY, $1, $2, $4); }
  | determiner ALIKE OF description             %merge <either> { $$ = MAKE(VARIETY, $1, $2, $4); }

/* What is said of a thing */

predicates
  : predicate                                   %merge <either>
  | PAIR predicate                              %merge <either> { $$ = MAKE(PAIRED, $1, $2); }
  | predicates joiner predicate                 %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | predicates joiner THAT predicate            %merge <either> { $$ = MAKE(LIST, $1, $2, $4); }
  | predicates afterthought                     %merge <either> { $$ = MAKE(CLOSED, $1, $2); }

predicate
  : being complements                           %merge <either> { $$ = MAKE(PREDICATE, $1, $2); }
  | touching objects                            %merge <either> { $$ = MAKE(PREDICATE, $1, MAKE(RELATED, $1, $2)); }
  | touching                                    %merge <either> { $$ = MAKE(PREDICATE, $1, MAKE(RELATED, $1)); }
  | touching EACH_OTHER                         %merge <either> { $$ = MAKE(PREDICATE, $1, MAKE(RELATED, $1, NULL, $2)); }
  | having company                              %merge <either> { $$ = MAKE(PREDICATE, $1, $2); }
  | having ALIKE                                %merge <either> { $$ = MAKE(PREDICATE, $1, $2); }

adverb: NOT | ONLY | EVERY
is: IS | is adverb                              { $$ = MAKE(VERB, $1, $2); }
being: is | adverb being                        { $$ = MAKE(VERB, $2, $1); }
having: HAVE | NEED | adverb having             { $$ = MAKE(VERB, $2, $1); }
touching: TOUCHES | NEIGHBOUR | adverb touching { $$ = MAKE(VERB, $2, $1); }

/* (has) a plant above it; water on its left; no neighbours; an adjacent stone */
company
  : objects relation pronoun                    %merge <either> { $$ = MAKE(SEEN_FROM, $2, $1, $3); }
  | objects ITS_SIDE                            %merge <either> { $$ = MAKE(SEEN_FROM, $2, $1); }
  | ITS_SIDE object                             %merge <either> { $$ = MAKE(SEEN_FROM, $1, $2); }
  | objects NEIGHBOUR                           %merge <either> { $$ = MAKE(SEEN_FROM, $2, $1); }
  | objects OVER                                %merge <either> { $$ = MAKE(SEEN_FROM, $2, $1); }
  | objects                                     %merge <either> { $$ = MAKE(SEEN_FROM, NULL, $1); }
  | NEIGHBOUR                                   %merge <either> { $$ = MAKE(SEEN_FROM, $1); }

complements
  : complement                                  %merge <either>
  | PAIR complement                             %merge <either> { $$ = MAKE(PAIRED, $1, $2); }
  | complements joiner complement               %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | complements joiner NOT complement           %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(DENIED, $3, $4)); }
  | complements joiner NOT area                 %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(DENIED, $3, MAKE(WITHIN, $2, $4))); }
  | complements afterthought                    %merge <either> { $$ = MAKE(CLOSED, $1, $2); }

complement
  : situation                                   %merge <either>
  | ALIKE                                       %merge <either>
  | NEIGHBOUR                                   %merge <either> { $$ = MAKE(RELATED, $1); }
  | OF adjective                                %merge <either> { $$ = MAKE(NOUN_PHRASE, NULL, $2); }
  | description                                 %merge <either> { $$ = MAKE(NOUN_PHRASE, NULL, $1); }
  | A description                               %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $2); }
  | description situation                       %merge <either> { $$ = GUESS(NOUN_PHRASE, NULL, $1, $2); }
  | A description situation                     %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $2, $3); }

situations
  : situation                                   %merge <either>
  | PAIR situation                              %merge <either> { $$ = MAKE(PAIRED, $1, $2); }
  | NOT situation                               %merge <either> { $$ = MAKE(DENIED, $1, $2); }
  | situations joiner situation                 %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | situations joiner NOT situation             %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(DENIED, $3, $4)); }
  | situations joiner NOT area                  %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(DENIED, $3, MAKE(WITHIN, $2, $4))); }

situation
  : within                                      %merge <either>
  | relation objects                            %merge <either> { $$ = MAKE(RELATED, $1, $2); }
  | ANYWHERE relation objects                   %merge <either> { $$ = MAKE(RELATED, $2, $3); }
  | relation determiner PLACE                   %merge <either> { $$ = GUESS(RELATED, $1, MAKE(NOUN_PHRASE, $2, $3)); }
  | ITS_SIDE                                    %merge <either> { $$ = MAKE(RELATED, $1); }
  | relation EACH_OTHER                         %merge <either> { $$ = MAKE(RELATED, $1, NULL, $2); }
  | MUTUAL                                      %merge <either> { $$ = MAKE(RELATED, $1); }

one_relation: RELATION | OVER | MUTUAL
relation: one_relation | relation OR one_relation { $$ = MAKE(RELATIONS, $1, $3); }

/* An object takes no list of relations of its own. No rule could say one, and the parses of "A next
 * to B or C next to D or ..." would be too many. */
objects
  : object_list                                 %merge <either>
  | object relation object                      %merge <either> { $$ = MAKE(MODIFIED, $1, MAKE(RELATED, $2, $3)); }
  | object THAT touching object                 %merge <either> { $$ = MAKE(MODIFIED, $1, MAKE(PREDICATE, $3, MAKE(RELATED, $3, $4))); }
  | object THAT being relation object           %merge <either> { $$ = MAKE(MODIFIED, $1, MAKE(PREDICATE, $3, MAKE(RELATED, $4, $5))); }

object_list
  : object                                      %merge <either>
  | PAIR object                                 %merge <either> { $$ = MAKE(PAIRED, $1, $2); }
  | object_list joiner object                   %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | object_list joiner NOT object               %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(DENIED, $3, $4)); }
  | object_list afterthought                    %merge <either> { $$ = MAKE(CLOSED, $1, $2); }

object
  : core                                        %merge <either>
  | object detail                               %merge <either> { $$ = MAKE(MODIFIED, $1, $2); }
  | object within                               %merge <either> { $$ = MAKE(MODIFIED, $1, $2); }
  | object MUTUAL                               %merge <either> { $$ = MAKE(MODIFIED, $1, MAKE(RELATED, $2)); }
  | object THAT being quality                   %merge <either> { $$ = MAKE(MODIFIED, $1, MAKE(PREDICATE, $3, $4)); }
  | object EXCEPT quality                       %merge <either> { $$ = GUESS(MODIFIED, $1, MAKE(PREDICATE, $2, $3)); }

quality
  : within                                      %merge <either>
  | ALIKE                                       %merge <either>
  | description                                 %merge <either> { $$ = MAKE(NOUN_PHRASE, NULL, $1); }
  | A description                               %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $2); }

/* Places */

within
  : IN areas                                    %merge <either> { $$ = MAKE(WITHIN, $1, $2); }
  | ANYWHERE                                    %merge <either> { $$ = MAKE(WITHIN, $1); }
  | within joiner IN areas                      %merge <either> { $$ = MAKE(WITHIN, $3, MAKE(LIST, $1, $2, $4)); }

areas
  : area                                        %merge <either>
  | PAIR area                                   %merge <either> { $$ = MAKE(PAIRED, $1, $2); }
  | areas joiner area                           %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }

area
  : PLACE                                       %merge <either> { $$ = MAKE(AREA, NULL, $1); }
  | determiner PLACE                            %merge <either> { $$ = MAKE(AREA, $1, $2); }

/* Things */

nouns
  : noun                                        %merge <either>
  | nouns joiner noun                           %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }

noun
  : plain_noun                                  %merge <either>
  | PAIR plain_noun                             %merge <either> { $$ = MAKE(PAIRED, $1, $2); }

plain_noun
  : core                                        %merge <either>
  | plain_noun modifier                         %merge <either> { $$ = MAKE(MODIFIED, $1, $2); }

core
  : description                                 %merge <either> { $$ = MAKE(NOUN_PHRASE, NULL, $1); }
  | determiner description                      %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $2); }
  | THAT description                            %merge <either> { $$ = GUESS(NOUN_PHRASE, $1, $2); }
  | quantifier OF description                   %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $3); }
  | determiner OPEN description CLOSE           %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $3, NULL, $4); }
  | determiner description OF_THE PLACE         %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $2, MAKE(WITHIN, $3, MAKE(AREA, NULL, $4))); }
    /* (2 stones in the top row and) 1 (in the bottom row) */
  | determiner                                  %merge <either> { $$ = MAKE(NOUN_PHRASE, $1); }
  | determiner OF_THEM                          %merge <either> { $$ = MAKE(NOUN_PHRASE, $1, $2); }
  | pronoun                                     %merge <either> { $$ = MAKE(NOUN_PHRASE, $1); }

pronoun: IT | THEY

description
  : adjectives                                  %merge <either>
  | named                                       %merge <either>
  | adjectives named                            %merge <either> { $$ = MAKE(WORDS, $1, $2); }

named
  : NOUN
  | PLACE NOUN                                  { $$ = MAKE(WORDS, $1, $2); }
  | MUTUAL NOUN                                 { $$ = MAKE(WORDS, $1, $2); }
  | MUTUAL adjectives NOUN                      { $$ = MAKE(WORDS, $1, $2, $3); }
  | PLACE adjectives NOUN                       { $$ = MAKE(WORDS, $1, $2, $3); }
  | ALIKE NOUN                                  { $$ = MAKE(WORDS, $1, $2); }
  | named NOUN                                  { $$ = MAKE(WORDS, $1, $2); }

adjective
  : ADJECTIVE | OTHER
  | ADJECTIVE ASPECT
  | NON ADJECTIVE                               { $$ = MAKE(DENIED, $1, $2); }
  | NON NOUN                                    { $$ = MAKE(DENIED, $1, $2); }

adjectives
  : adjective                                   %merge <either>
  | adjectives adjective                        %merge <either> { $$ = MAKE(WORDS, $1, $2); }
  | adjectives ONE                              %merge <either> { $$ = MAKE(WORDS, $1, $2); }
  | adjectives COMMA ADJECTIVE                  %merge <either> { $$ = MAKE(WORDS, $1, $3, $2); }
  | adjectives AND ADJECTIVE                    %merge <either> { $$ = MAKE(WORDS, $1, $3, $2); }

modifier
  : situations                                  %merge <either>
  | detail                                      %merge <either>
  | ONLY situations                             %merge <either> { $$ = MAKE(PREDICATE, $1, $2); }
  | COMMA situation                             %merge <either> { $$ = GUESS(PREDICATE, $1, $2); }
  | JOINER NOT situation                        %merge <either> { $$ = GUESS(PREDICATE, $1, MAKE(DENIED, $2, $3)); }
  | ONLY ADJECTIVE                              %merge <either> { $$ = GUESS(PREDICATE, $1, $2); }
  | EVERY ADJECTIVE                             %merge <either> { $$ = GUESS(PREDICATE, $1, $2); }
  | EVERY situation                             %merge <either> { $$ = GUESS(PREDICATE, $1, $2); }
  | NOT ADJECTIVE                               %merge <either> { $$ = MAKE(DENIED, $1, $2); }
  | ADJECTIVE conjunction ADJECTIVE             %merge <either> { $$ = GUESS(LIST, $1, $2, $3); }
  | THAT predicates                             %merge <either> { $$ = MAKE(RELATIVE, $1, $2); }
  | WITH company                                %merge <either> { $$ = MAKE(PREDICATE, $1, $2); }
  | except complements                          %merge <either> { $$ = GUESS(PREDICATE, $1, $2); }

detail
  : adjective                                   %merge <either>
  | ALIKE                                       %merge <either>
    /* (a stone) of each colour */
  | OF determiner ASPECT                        %merge <either> { $$ = MAKE(VARIETY, $2, $3); }
  | OF adjective                                %merge <either> { $$ = $2; }
  | WITH ADJECTIVE ASPECT                       %merge <either> { $$ = $2; }
  | OF determiner ALIKE                         %merge <either> { $$ = MAKE(VARIETY, $2, $3); }
  | EVERY ASPECT                                %merge <either> { $$ = MAKE(VARIETY, $1, $2); }
    /* (2 stones) or more; at most; only; in total */
  | OR MORE                                     %merge <either> { $$ = MAKE(AFTERWORD, $2); }
  | joiner denial MORE                           %merge <either> { $$ = GUESS(AFTERWORD, $2, $3); }
  | BOUND                                       %merge <either> { $$ = MAKE(AFTERWORD, $1); }
  | ONLY                                        %merge <either> { $$ = MAKE(AFTERWORD, $1); }
  | TOTAL                                       %merge <either> { $$ = MAKE(AFTERWORD, $1); }
  | IN_NUMBER                                   %merge <either> { $$ = GUESS(AFTERWORD, $1); }

/* How many */

determiner
  : quantifier                                  %merge <either>
  | quantifier OF_THE                           %merge <either> { $$ = MAKE(QUANTIFIER, $1, $2); }

quantifier
  : article                                     %merge <either>
  | amounts                                     %merge <either>
    /* no two; all four; both */
  | NO number                                   %merge <either> { $$ = MAKE(QUANTIFIER, $1, $2); }
  | EVERY number                                %merge <either> { $$ = MAKE(QUANTIFIER, $1, $2); }
  | ANY number                                  %merge <either> { $$ = MAKE(QUANTIFIER, $1, $2); }
  | THE number                                  %merge <either> { $$ = MAKE(QUANTIFIER, $1, $2); }

article: A | ANY | THE | NO | EVERY | ONLY | MOST

amounts
  : amount                                      %merge <either>
  | amounts joiner amount                       %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | amounts joiner NOT amount                   %merge <either> { $$ = MAKE(LIST, $1, $2, MAKE(DENIED, $3, $4)); }
  | NO OR amount                                %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }
  | NOT amount AND NOT amount                   %merge <either> { $$ = MAKE(LIST, MAKE(DENIED, $1, $2), $3, MAKE(DENIED, $4, $5)); }
  | number OR NO                                %merge <either> { $$ = MAKE(LIST, $1, $2, $3); }

amount
  : number                                      %merge <either>
  | bounded                                     %merge <either>
  | TOTAL amount                                %merge <either> { $$ = MAKE(IN_TOTAL, $2); }
  | number TOTAL                                %merge <either> { $$ = MAKE(IN_TOTAL, $1); }

bounded
  : AMOUNT
  | BOUND number                                { $$ = MAKE(BOUNDED, $1, $2); }
  | BOUND A                                     { $$ = MAKE(BOUNDED, $1, $2); }
  | OVER number                                 { $$ = MAKE(BOUNDED, $1, $2); }
  | MORE OF number                              { $$ = GUESS(BOUNDED, $1, $3, $2); }
  | ONLY number                                 { $$ = MAKE(BOUNDED, $1, $2); }
  | number OR MORE                              { $$ = MAKE(BOUNDED, $3, $1); }
  | number PLUS                                 { $$ = MAKE(BOUNDED, $2, $1); }
  | number TO number                            { $$ = MAKE(RANGE, $1, $3); }
  | BETWEEN number AND number                   { $$ = MAKE(RANGE, $2, $4); }
  | BETWEEN number TO number                    { $$ = MAKE(RANGE, $2, $4); }
  | BOUND number TO number                      { $$ = MAKE(RANGE, $2, $4, $1); }
  | MULTIPLE_OF number                          { $$ = GUESS(MULTIPLE, $1, $2); }

number: NUMBER | ONE
