/** Text: aligned columns, and cutting words apart. */
package dev.kubesim.engine.kubectl.text;
