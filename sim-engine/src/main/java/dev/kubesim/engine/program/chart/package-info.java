/** All of helm that lies between a chart's files and its manifests: loading, values, rendering and lint. */
package dev.kubesim.engine.program.chart;
