/* A folder with a scene whose every pixel is known, and ways to judge the runs made of it. */
#pragma once

#include "call.h"
#include "run.h"

/* Four seconds at 24 fps. At this size a metre is a pixel, and the white marker of frame n is the
 * pixel in column n + 2 of row 3. */
#define SHOT "shot.luseq.json --size 112x8 --antialias off --shadows off"
#define RUN "out/run-0001"
#define CLEAN "clean/run-0001"

/* Goes before a command, with the orders that fault-injector.c describes and then get_injector().
 */
#define INJECT(orders) "INJECT='" orders "' %s "
const char *get_injector(void);
/* An order that keeps a slow machine from cutting short the exit that follows a signal. */
#define NO_DEADLINE "22 set deadline 1"

LqTestFolder fixture_new(void);

/* Replaces the first `old` in a file of text. */
void edit_file(const LqTestFolder *fixture, const char *name, const char *old, const char *text);
/* Runs a line of sh in the fixture. */
void shell(const LqTestFolder *fixture, const char *line);
LqRun *open_run(const LqTestFolder *fixture, const char *run);
void assert_manifest(const LqTestFolder *fixture, const char *run, const char *path,
                     const char *expected);

/* RUN has the files of CLEAN and no others, with the same bytes but for run.json. */
void assert_same_runs(const LqTestFolder *fixture, const char *run);

/* Judges RUN against CLEAN without Luseq's help: each image in it is whole, and each line is true.
 * Then `verify` must say just that, and `resume` must finish it and touch no committed frame.
 * Returns how many frames were committed. */
guint assert_recovers(const LqTestFolder *fixture);
