/* Generators run on a small project, as inline-project.h writes one. Each function aborts the test
 * where it cannot do its job. */
#pragma once

#include "generate.h"
#include "inline-project.h"

#define BOX(digit, name, place, size)                                                              \
    "{'id': " ID(digit) ", 'name': '" name "', 'shape': 'box', 'translation': [" place             \
                        "], 'scale': [" size "]}"
#define BINDING(id, digit) "{'id': '" id "', 'kind': 'object', 'object': " ID(digit) "}"

/* `line` is a generator's name, then "name=text" for each parameter, with " | " between. An
 * "again=ID" first recalls that move. NULL where it is refused. */
LqGenerated *try_move(const LqProject *project, const char *line, LqProblems *problems);
/* The same, made the project's revision. */
LqGenerated *make_move(LqProject *project, const char *line);
void move(LqProject *project, const char *line);
/* It is refused with a problem that blames the parameter, if one is given, and has the words. */
void assert_refused(const LqProject *project, const char *line, const char *param,
                    const char *words);
/* Takes over the revision. */
void adopt(LqProject *project, LqSequence *revision);

/* `number`, the frame's, is a multiple of 1/1000. */
LqView view_at(const LqPlan *plan, const char *camera, double number);
LqValue value_at(const LqPlan *plan, const char *binding, const char *channel, double number);
const LqTrack *find_track(const LqProject *project, const char *binding, const char *channel);
LqQuat yaw(double degrees);

void add_move_tests(void);
void add_path_tests(void);
void add_revision_tests(void);
void add_clearance_tests(void);
