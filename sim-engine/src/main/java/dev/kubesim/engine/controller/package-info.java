/** The frame that every controller runs in. Each subpackage is one controller or a family of them. */
package dev.kubesim.engine.controller;
