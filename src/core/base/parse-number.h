/* Numbers as people type them, the same in every locale. Pure functions. */
#pragma once

#include <glib.h>

/* A finite number, with a decimal point or a decimal comma. */
gboolean lq_parse_number(const char *text, double *out);
/* Numbers with commas or spaces between, perhaps in brackets; with semicolons between, they may
 * have decimal commas. Returns how many there are, or 0 for anything else or more than `most`. */
guint lq_parse_numbers(const char *text, guint most, double *out);
