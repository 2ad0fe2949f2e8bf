/* Records the free camera while the sequence plays. Playback starts when the camera first moves,
 * and recording ends when it stops. Main thread only. */
#pragma once

#include "viewport.h"

typedef struct LqCameraRecorder LqCameraRecorder;

/* `poses` is the "pose" parameter of the flight generator, or NULL if nothing was flown. The
 * recorder may be freed from here. */
typedef void (*LqFlightFunc)(gpointer data, const char *poses);

/* Both must outlive it. */
LqCameraRecorder *lq_camera_recorder_new(LqDocument *document, LqViewport *viewport,
                                         LqFlightFunc done, gpointer data);
/* Restores the viewport's camera and the looping. */
void lq_camera_recorder_free(LqCameraRecorder *recorder);
