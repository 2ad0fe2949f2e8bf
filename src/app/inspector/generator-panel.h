/* The inspector's Generate page. While it is visible, the document previews the move as a candidate
 * revision, generated on another thread after each change. Main thread only.
 *
 * Actions: "generator.apply" and "generator.record". It emits "finished" once a move is applied. */
#pragma once

#include "generator-fields.h"

#include <adwaita.h>

#define LQ_TYPE_GENERATOR_PANEL (lq_generator_panel_get_type())
G_DECLARE_FINAL_TYPE(LqGeneratorPanel, lq_generator_panel, LQ, GENERATOR_PANEL, GtkBox)

/* The viewport must outlive the panel's use. */
LqGeneratorPanel *lq_generator_panel_new(LqDocument *document, LqViewport *viewport);

/* Starts on the generator of that name, for the selection or the piloted camera. */
void lq_generator_panel_choose(LqGeneratorPanel *self, const char *generator);
/* Borrowed; NULL while no generator is chosen. */
LqGeneratorFields *lq_generator_panel_get_fields(LqGeneratorPanel *self);
/* Whether the preview, or the reason why there is none, is up to date. */
gboolean lq_generator_panel_is_up_to_date(LqGeneratorPanel *self);
