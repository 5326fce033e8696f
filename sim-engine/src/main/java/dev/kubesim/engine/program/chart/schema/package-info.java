/** A chart's values.schema.json: JSON Schema from draft 4 to 2020-12, with helm's messages. */
package dev.kubesim.engine.program.chart.schema;
