/** The layout of kubectl's text: aligned columns. */
package dev.kubesim.engine.kubectl.text;
