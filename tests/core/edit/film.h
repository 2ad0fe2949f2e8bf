/* A sequence with one of everything that a file can say, in a folder of its own. It runs for 192
 * frames at 24 a second, and a frame is ten ticks. */
#pragma once

#include "edit/lane.h"
#include "scene.h"
#include "support.h"

#define FRAME(number) ((LqTick)((number)*10))
#define AT_FRAME(number) lq_time_from_tick(FRAME(number))
#define KEYS(...)                                                                                  \
    ((LqKeyRefs){(const LqKeyRef[]){__VA_ARGS__},                                                  \
                 sizeof((const LqKeyRef[]){__VA_ARGS__}) / sizeof(LqKeyRef)})

typedef struct {
    LqTestFolder folder;
    LqScene *scene;
    LqSequence *sequence;
} Film;

Film film_new(void);
void film_clear(Film *film);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Film, film_clear)

/* The lane's keys are at these frames, written as "0 10.5 48". */
void assert_key_frames(const LqSequence *sequence, const char *lane, const char *frames);
/* The bar of a cut, rail, sub-sequence or gameplay blend. */
void assert_frames(const LqSequence *sequence, LqPartKind part, const char *id, double start,
                   double end);
void assert_same_bytes(const LqSequence *a, const LqSequence *b);
/* Borrowed; it must be there. */
const LqKey *get_key(const LqSequence *sequence, const char *lane, LqTick tick);
const void *get_part(const LqSequence *sequence, LqPartKind part, const char *id);
