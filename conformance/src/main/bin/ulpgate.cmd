@echo off
rem Starts ulpgate. docs/install.md describes the environment variables.
setlocal
set "ULPGATE_HOME=%~dp0.."
set "ULPGATE_JAVA="
rem The PATH alone is searched, never the current folder.
for %%J in (java.exe) do set "ULPGATE_JAVA=%%~$PATH:J"
if defined JAVA_HOME set "ULPGATE_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%ULPGATE_HOME%\runtime\bin\java.exe" set "ULPGATE_JAVA=%ULPGATE_HOME%\runtime\bin\java.exe"
if not exist "%ULPGATE_JAVA%" (
  echo ulpgate: needs Java 17 or later, on the PATH or in JAVA_HOME 1>&2
  exit /b 2
)
rem Java also exits with 1 on options that it cannot start with, so the user's are tried first.
if not defined JAVA_OPTS if not defined JDK_JAVA_OPTIONS if not defined JAVA_TOOL_OPTIONS if not defined _JAVA_OPTIONS goto start
"%ULPGATE_JAVA%" -XX:+UnlockDiagnosticVMOptions -XX:+UnlockExperimentalVMOptions %JAVA_OPTS% --dry-run -jar "%ULPGATE_HOME%\ulpgate.jar" 1>&2 <nul && "%ULPGATE_JAVA%" "@%ULPGATE_HOME%\jvm\options" -XX:+DisplayVMOutput %JAVA_OPTS% --dry-run -jar "%ULPGATE_HOME%\ulpgate.jar" 1>&2 <nul && goto start
echo ulpgate: Java does not start with the options in JAVA_OPTS or its own variables 1>&2
exit /b 2
:start
"%ULPGATE_JAVA%" "@%ULPGATE_HOME%\jvm\options" "-XX:CompilerDirectivesFile=%ULPGATE_HOME%\jvm\directives.json" %JAVA_OPTS% -jar "%ULPGATE_HOME%\ulpgate.jar" %*
exit /b %ERRORLEVEL%
