/* Writing JSON that is the same in every locale, with the shortest numbers that read back exactly.
 * A writer lives on its user's stack and appends to a string that the user owns. */
#pragma once

#include "time/ticks.h"
#include "json/json-numbers.h"

#include <json-glib/json-glib.h>

typedef enum {
    LQ_JSON_BLOCK,  /* an entry a line */
    LQ_JSON_INLINE, /* one line, and so is all that it holds */
} LqJsonLayout;

/* Start with `LqJsonWriter writer = {.out = string};`. A newline follows the outermost value. */
typedef struct {
    GString *out;
    guint depth;
    guint inline_depth; /* how many of the open containers are on one line */
    gboolean has_entry;
    LqNumberTexts *numbers; /* optional; lq_json_put_node then writes numbers as they were typed */
} LqJsonWriter;

/* `name` is the member's, or NULL inside an array and at the top. */
void lq_json_begin_object(LqJsonWriter *writer, const char *name, LqJsonLayout layout);
void lq_json_end_object(LqJsonWriter *writer);
void lq_json_begin_array(LqJsonWriter *writer, const char *name, LqJsonLayout layout);
void lq_json_end_array(LqJsonWriter *writer);

/* NULL is written as null. */
void lq_json_put_text(LqJsonWriter *writer, const char *name, const char *text);
void lq_json_put_flag(LqJsonWriter *writer, const char *name, gboolean flag);
/* JSON has no infinity or NaN: they are written as null. */
void lq_json_put_number(LqJsonWriter *writer, const char *name, double number);
void lq_json_put_numbers(LqJsonWriter *writer, const char *name, const double *numbers,
                         guint count);
/* A number up to 2^53, and a decimal string beyond. */
void lq_json_put_whole(LqJsonWriter *writer, const char *name, guint64 whole);
/* `json` is already JSON, on one line. */
void lq_json_put_verbatim(LqJsonWriter *writer, const char *name, const char *json);
void lq_json_put_node(LqJsonWriter *writer, const char *name, JsonNode *node, LqJsonLayout layout);

/* A finite number as JSON has it. */
LqShortText lq_number_format(double number);
