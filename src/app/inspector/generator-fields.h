/* A control for each parameter of a generator, which edits its invocation. Main thread only. It
 * emits "changed" when any control does. */
#pragma once

#include "generate.h"
#include "viewport.h"

#define LQ_TYPE_GENERATOR_FIELDS (lq_generator_fields_get_type())
G_DECLARE_FINAL_TYPE(LqGeneratorFields, lq_generator_fields, LQ, GENERATOR_FIELDS, GtkBox)

/* Takes over the invocation. The document and the viewport must outlive the fields' use. */
LqGeneratorFields *lq_generator_fields_new(LqInvocation *invocation, LqDocument *document,
                                           LqViewport *viewport);

/* Borrowed. */
const LqInvocation *lq_generator_fields_get_invocation(LqGeneratorFields *self);
/* As if the text were typed or chosen. */
void lq_generator_fields_set(LqGeneratorFields *self, const char *name, const char *text);
/* Shows each problem under the parameter that caused it. Returns the others as text, for the caller
 * to free. */
char *lq_generator_fields_show_problems(LqGeneratorFields *self, const LqProblems *problems);
