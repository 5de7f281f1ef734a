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
"%ULPGATE_JAVA%" "@%ULPGATE_HOME%\jvm\options" "-XX:CompilerDirectivesFile=%ULPGATE_HOME%\jvm\directives.json" %JAVA_OPTS% -jar "%ULPGATE_HOME%\ulpgate.jar" %*
exit /b %ERRORLEVEL%
