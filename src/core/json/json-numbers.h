/* json-glib keeps a number's value in 64 bits, and drops its text. This finds the text again. */
#pragma once

#include <json-glib/json-glib.h>

/* Belongs to one thread. */
typedef struct LqNumberTexts LqNumberTexts;

/* `root` was parsed from `text`, has kept all its numbers, and outlives the result. */
LqNumberTexts *lq_number_texts_new(JsonNode *root, GBytes *text);
void lq_number_texts_free(LqNumberTexts *texts);

/* A number as it was typed, for the caller to free. NULL for any other node. */
char *lq_number_texts_dup(LqNumberTexts *texts, JsonNode *node);
