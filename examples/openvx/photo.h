/* What the OpenVX examples share. Each function ends the program if it fails. */
#ifndef PHOTO_H
#define PHOTO_H

#include <VX/vx.h>

/* A context that prints its log. */
vx_context start(void);

void check(vx_status status);

/* The format is VX_DF_IMAGE_U8 or VX_DF_IMAGE_RGB. */
vx_image load_photo(vx_context context, const char* file, vx_df_image format);
void save_photo(vx_image image, const char* file);

vx_rectangle_t area_of(vx_image image);

/* Prints the simulated time of the graph's last run, and where its nodes ran. */
void report(vx_graph graph);

#endif
