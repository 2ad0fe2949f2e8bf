/* Commands, applied one after another to the film. */
#pragma once

#include "film.h"

typedef struct {
    Film film;
    LqSequence *now;
    LqProblems *problems;
} Editing;

void add_test(const char *path, void (*test)(Editing *e));
void add_clip_edit_tests(void);
void add_descriptor_tests(void);
void add_film_part_tests(void);
void add_key_tests(void);
void add_part_tests(void);
void add_random_tests(void);

/* Takes over a command's result, which must prepare, as the revision `now`. */
void accept_edit(Editing *e, LqSequence *revision);
/* The command gave nothing, and said why. */
void assert_refused(Editing *e, LqSequence *revision, LqProblemKind kind, const char *words);
/* A channel's value in `sequence` at a frame, which may lie between two. */
LqValue sample(Editing *e, const LqSequence *sequence, const char *binding, const char *channel,
               double frame);
