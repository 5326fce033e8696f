/** What runs before any bean is made: it cleans and checks the settings, and guards the log. */
package dev.kubesim.service.startup;
