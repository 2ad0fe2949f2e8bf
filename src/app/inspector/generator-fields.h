/* A control for each parameter of a generator, which write into its recipe. Main thread only. It
 * emits "changed" when any control does. */
#pragma once

#include "generate.h"
#include "viewport.h"

#define LQ_TYPE_GENERATOR_FIELDS (lq_generator_fields_get_type())
G_DECLARE_FINAL_TYPE(LqGeneratorFields, lq_generator_fields, LQ, GENERATOR_FIELDS, GtkBox)

/* Takes over the recipe. The document and the viewport must outlive the fields' use. */
LqGeneratorFields *lq_generator_fields_new(LqInvocation *recipe, LqDocument *document,
                                           LqViewport *viewport);

/* Borrowed. */
const LqInvocation *lq_generator_fields_get_recipe(LqGeneratorFields *self);
/* As if the text were typed or chosen. */
void lq_generator_fields_set(LqGeneratorFields *self, const char *name, const char *text);
/* Shows each problem under the parameter that it blames, and returns the others as sentences, for
 * the caller to free. */
char *lq_generator_fields_show_problems(LqGeneratorFields *self, const LqProblems *problems);
